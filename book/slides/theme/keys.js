// reveal.js ignores the keyboard while a control has the focus, which would strand a lecturer who
// has just moved a slider. A clicker's keys, and the space bar on a slider, still turn the page.
addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (!(target instanceof HTMLElement) || !target.closest(".twinlib-explorer")) return;
  if (key !== "PageDown" && key !== "PageUp" && !(key === " " && target.matches("[type=range]"))) return;
  event.preventDefault();
  event.stopPropagation();
  target.blur();
  if (key === "PageUp" || event.shiftKey) Reveal.prev();
  else Reveal.next();
}, true);
