// The controls of controls.py. Each calls `move` with a position, and can be told to show one.

import { button, html } from "./dom.js";

/**
 * @typedef {object} Control
 * @property {"slider" | "steps" | "choice" | "toggle"} kind
 * @property {string} label
 * @property {string[]} texts One for each position.
 * @property {number} start
 *
 * @typedef {object} Input
 * @property {HTMLElement} node
 * @property {(position: number) => void} show
 * @property {() => number} read
 * @property {() => void} [stop]
 *
 * @typedef {(control: Control, move: (position: number) => void, name?: string) => Input} MakeInput
 */

/** @type {MakeInput} */
const slider = ({ kind, label, texts }, move) => {
  const last = texts.length - 1;
  const input = html("input", { type: "range", min: 0, max: last, "aria-label": label });
  const value = html("b", { style: `min-width:${Math.max(...texts.map((text) => text.length))}ch` });
  const node = html("div", { class: "tw-slider" }, html("label", {}, html("span", {}, label), input, value));
  const play = button("Play", () => (timer ? stop() : start()));
  let timer = 0;

  function stop() {
    clearInterval(timer);
    timer = 0;
    play.textContent = "Play";
  }

  function start() {
    if (input.valueAsNumber === last) move(0);
    play.textContent = "Pause";
    timer = setInterval(() => {
      move(Math.min(input.valueAsNumber + 1, last));
      if (input.valueAsNumber === last || !node.isConnected) stop();
    }, Math.min(800, 10000 / texts.length));
  }

  /** @param {number} position */
  function show(position) {
    input.valueAsNumber = position;
    input.ariaValueText = value.textContent = texts[position];
  }

  input.addEventListener("input", () => {
    stop();
    move(input.valueAsNumber);
  });
  if (kind === "steps") node.append(play);
  return { node, show, read: () => input.valueAsNumber, stop };
};

/** @type {MakeInput} */
const menu = ({ label, texts }, move) => {
  const select = html("select", { "aria-label": label }, ...texts.map((text) => html("option", {}, text)));
  select.addEventListener("change", () => move(select.selectedIndex));
  const node = html("label", {}, html("span", {}, label), select);
  return { node, show: (position) => (select.selectedIndex = position), read: () => select.selectedIndex };
};

/**
 * The name groups the buttons. Back restores them only if it is the same on every visit.
 * @type {MakeInput}
 */
const radioButtons = ({ label, texts }, move, name = `tw-${Math.random()}`) => {
  const inputs = texts.map((_, i) => html("input", { type: "radio", name, onchange: () => move(i) }));
  const node = html("div", { class: "tw-choice", role: "radiogroup", "aria-label": label },
    html("span", {}, label), ...inputs.map((input, i) => html("label", {}, input, texts[i])));
  const read = () => inputs.findIndex((input) => input.checked);
  return { node, show: (position) => (inputs[position].checked = true), read };
};

/** @type {MakeInput} */
const toggle = ({ label }, move) => {
  const input = html("input", { type: "checkbox" });
  input.addEventListener("change", () => move(Number(input.checked)));
  const node = html("label", {}, input, html("span", {}, label));
  return { node, show: (position) => (input.checked = position > 0), read: () => Number(input.checked) };
};

/** @type {MakeInput} */
export const makeInput = (control, move, name) => {
  if (control.kind === "toggle") return toggle(control, move);
  if (control.kind !== "choice") return slider(control, move);
  const long = control.texts.length > 4 || control.texts.join("").length > 44;
  return long ? menu(control, move) : radioButtons(control, move, name);
};
