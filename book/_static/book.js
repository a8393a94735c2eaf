// Whatever scrolls sideways (long maths, code, tables) must be reachable from the keyboard.
addEventListener("load", async () => {
  await MathJax.startup.promise;
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      const lean = target.matches("span") ? 2 : 0; // an italic letter leans out of inline maths
      if (target.scrollWidth > target.clientWidth + lean) target.setAttribute("tabindex", "0");
    }
  });
  const boxes = "pre, span.math, mjx-container[display], .data-table, .pst-scrollable-table-container";
  for (const box of document.querySelectorAll(`article :is(${boxes})`)) observer.observe(box);
});

// A browser may break the line on either side of inline maths, and leave a full stop on its own.
addEventListener("DOMContentLoaded", () => {
  for (const maths of document.querySelectorAll("article span.math")) {
    const next = maths.nextSibling;
    const marks = next instanceof Text && next.data.match(/^[.,;:?!)’”]+/);
    if (!marks) continue;
    next.splitText(marks[0].length);
    const group = Object.assign(document.createElement("span"), { className: "with-punctuation" });
    maths.before(group);
    group.append(maths, next);
  }
});

// Search shows an excerpt of each page by fetching it, which a browser forbids from file://.
if (location.protocol === "file:") DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = false;
