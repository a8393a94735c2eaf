// Whatever scrolls sideways (long maths, code, tables) must be reachable from the keyboard.
addEventListener("load", async () => {
  await MathJax.startup.promise;
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth + 2) target.tabIndex = 0;
    }
  });
  const boxes = "pre, span.math, mjx-container[display], .data-table, .pst-scrollable-table-container";
  for (const box of document.querySelectorAll(`article :is(${boxes})`)) observer.observe(box);
});
