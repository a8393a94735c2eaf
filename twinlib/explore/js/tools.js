// What any figure offers below its picture, and what it needs from the page around it.

import { button, html } from "./dom.js";

/**
 * Return a button that gives `root` the whole screen, or none where the browser cannot.
 * @param {HTMLElement} root
 * @param {() => void} resized
 */
export function fullScreenButtons(root, resized) {
  const full = button("Full screen", () =>
    document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen());
  root.addEventListener("fullscreenchange", () => {
    full.textContent = document.fullscreenElement ? "Leave full screen" : "Full screen";
    resized();
  });
  return document.fullscreenEnabled ? [full] : [];
}

/** @param {() => string} address */
export function copyLinkButton(address) {
  const field = html("input", { type: "text", readonly: "", "aria-label": "Link to this figure" });
  const copy = button("Copy link", async () => {
    try {
      await navigator.clipboard.writeText(address());
      copy.textContent = "Copied";
      setTimeout(() => (copy.textContent = "Copy link"), 1500);
    } catch {
      field.value = address(); // no clipboard here, so offer the link to copy by hand
      copy.after(field);
      field.select();
    }
  });
  return copy;
}

/**
 * Keep for the controls the keys and swipes that JupyterLab and reveal.js would take.
 * @param {HTMLElement} root
 */
export function keepInput(root) {
  root.addEventListener("keydown", (event) => {
    const pressable = event.target instanceof Element && event.target.matches("button, summary");
    const keys = pressable ? /^( |Enter)$/ : /^(Arrow.*|Home|End| |Enter)$/;
    if (keys.test(event.key)) event.stopPropagation();
  });
  root.dataset.preventSwipe = root.dataset.lmSuppressShortcuts = "true";
}
