// A box that scrolls sideways is a Tab stop, and shows an edge on each side that has more to see.

const BOXES = "pre, span.math, mjx-container[display], .data-table, .pst-scrollable-table-container";

/** @param {Element} box */
function measure(box) {
  const lean = box.matches("span") ? 3 : 1; // an italic letter leans out of inline maths
  const hidden = box.scrollWidth - box.clientWidth;
  if (hidden >= lean) box.setAttribute("tabindex", "0");
  else box.removeAttribute("tabindex");
  box.classList.toggle("more-left", box.scrollLeft >= lean);
  box.classList.toggle("more-right", hidden - Math.round(box.scrollLeft) >= lean);
}

const observer = new ResizeObserver((entries) => entries.forEach(({ target }) => measure(target)));

/**
 * Follow the boxes in an element whose maths has been typeset.
 * @param {Element} root
 */
export function watchScrolling(root) {
  for (const box of root.querySelectorAll(BOXES)) {
    observer.observe(box);
    box.addEventListener("scroll", () => measure(box));
  }
}
