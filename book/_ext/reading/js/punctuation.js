/**
 * A browser may break the line on either side of inline maths, and leave a full stop on its own.
 * @param {Element} root
 */
export function keepPunctuation(root) {
  for (const maths of root.querySelectorAll("span.math")) {
    const next = maths.nextSibling;
    const marks = next instanceof Text && next.data.match(/^[.,;:?!)’”]+/);
    if (!marks) continue;
    next.splitText(marks[0].length);
    const group = Object.assign(document.createElement("span"), { className: "with-punctuation" });
    maths.before(group);
    group.append(maths, next);
  }
}
