// A control keeps the focus after it is used, and reveal.js then ignores the keyboard. Hand the
// deck's keys back to it, whatever the control is, and leave the control only those that it needs.

const DECK = /^( |Arrow\w+|Page\w+|Home|End|Escape|[bfgos.?])$/i;
const MOVES = /^(Arrow\w+|Home|End)$/;

// Someone who reached a control with Tab has no other way to work it.
let tabbed = false;
addEventListener("pointerdown", () => (tabbed = false), true);

/**
 * @param {Element} control
 * @param {string} key
 */
function needs(control, key) {
  if (control.matches(":read-write")) return !key.startsWith("Page");
  if (control.matches("[type=range]")) return MOVES.test(key);
  if (control.matches("a, button, summary, [type=checkbox]")) return tabbed && key === " ";
  return tabbed && (key === " " || MOVES.test(key));
}

/** @param {KeyboardEvent} event */
function handBack(event) {
  const { key, target } = event;
  tabbed ||= key === "Tab";
  if (!(target instanceof HTMLElement || target instanceof SVGElement)) return;
  if (!target.closest(".slides") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (!DECK.test(key) || needs(target, key)) return;
  event.preventDefault();
  event.stopPropagation();
  target.blur();
  document.dispatchEvent(new KeyboardEvent("keydown", event));
}

addEventListener("keydown", handBack, true);

// A figure that fills the screen would hide the next slide.
addEventListener("slidechanged", () => {
  if (document.fullscreenElement?.closest(".slides")) document.exitFullscreen();
});
