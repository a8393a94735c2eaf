// A link from the search page names a passage, and the words in it that matched.

import { mark } from "./words.js";

/** Unfold the passage, mark the words and bring them to the middle of the window. */
export function land() {
  const words = new URLSearchParams(location.search).get("mark");
  const passage = document.querySelector(":target");
  if (words === null || !passage) return;
  for (let /** @type {Element | null} */ box = passage; box; box = box.parentElement) {
    if (box instanceof HTMLDetailsElement) box.open = true;
    if (box.matches(".toggle-hidden")) /** @type {HTMLElement} */ (box.querySelector(".admonition-title")).click();
  }
  mark(passage, words);
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (visit?.type === "back_forward") return; // the browser restores the reader's place
  (passage.querySelector("mark") ?? passage).scrollIntoView({ block: "center", behavior: "instant" });
}
