// Controls that hold no state of their own: each reports a move, and is told what to show.

import { html } from "../../js/dom.js";
import { nice } from "./numbers.js";

/** @import { Range } from "./settings.js" */
/** @import { State, Store } from "./state.js" */

const FRESH = { autocomplete: "off" }; // or Back would move a control and leave the state as it was

/**
 * A slider, logarithmic unless its range has a step.
 * @param {Store} store
 * @param {Range} range
 * @param {(value: number) => Partial<State>} change
 */
export function slider(store, { symbol, about, low, high, step }, change) {
  const position = step ? Number : Math.log10;
  const input = html("input", { type: "range", ...FRESH, min: position(low), max: position(high), step: step ?? 0.025 });
  const [name, text] = [html("span", {}, symbol), html("b")];
  input.addEventListener("input", () =>
    store.drag(change(step ? input.valueAsNumber : Number((10 ** input.valueAsNumber).toPrecision(3)))));
  input.addEventListener("change", () => store.finish());
  return {
    node: html("label", { class: "pg-slider" }, name, html("small", {}, about), input, text),
    /** @type {(value: number, called?: string) => void} */
    show(value, called = symbol) {
      input.valueAsNumber = position(value);
      input.ariaLabel = name.textContent = called;
      input.ariaValueText = text.textContent = nice(value);
    },
  };
}

/** @type {(label: string, choices: Record<string, string>, chosen: (value: string) => void) => HTMLSelectElement} */
export function menu(label, choices, chosen) {
  const options = Object.entries(choices).map(([value, text]) => html("option", { value }, text));
  const select = html("select", { ...FRESH, "aria-label": label }, ...options);
  select.addEventListener("change", () => chosen(select.value));
  return select;
}

/** @type {(label: string, ticked?: (on: boolean) => void) => {node: HTMLElement, input: HTMLInputElement}} */
export function checkbox(label, ticked) {
  const input = html("input", { type: "checkbox", ...FRESH });
  input.addEventListener("change", () => ticked?.(input.checked));
  return { node: html("label", {}, input, label), input };
}

/**
 * Radio buttons that look like their contents.
 * @param {string} label
 * @param {(Node | string)[][]} contents
 * @param {(position: number) => void} chosen
 */
export function tiles(label, contents, chosen) {
  const name = `pg-${Math.random()}`; // not a counter: each widget loads its own copy of this module
  const inputs = contents.map((_, i) => html("input", { type: "radio", ...FRESH, name, onchange: () => chosen(i) }));
  const labels = inputs.map((input, i) => html("label", { class: "pg-tile" }, input, ...contents[i]));
  return {
    node: html("div", { role: "radiogroup", "aria-label": label }, ...labels),
    inputs,
    labels,
    show: (/** @type {number} */ position) => inputs.forEach((input, i) => (input.checked = i === position)),
  };
}
