// An explorer in Jupyter: one request at a time. Moves made meanwhile collapse into the latest.

import { html } from "./dom.js";
import { Figure } from "./figure.js";
import { unpack } from "./scene.js";

/** @import { Description } from "./figure.js" */
/** @import { Packed } from "./scene.js" */

/**
 * The traits of widget.py, and the part of anywidget's model that is used here.
 * @typedef {object} State
 * @property {Description} description
 * @property {{id: number, positions: number[], points: number[][]}} request
 * @property {Packed & {id?: number, error?: string}} reply
 *
 * @typedef {object} Model
 * @property {<Key extends keyof State>(key: Key) => State[Key]} get
 * @property {<Key extends keyof State>(key: Key, value: State[Key]) => void} set
 * @property {() => void} save_changes
 * @property {(event: string, listener: () => void) => void} on
 * @property {(event: string, listener: () => void) => void} off
 */

/** @param {{model: Model, el: HTMLElement}} context */
export function render({ model, el }) {
  const root = el.appendChild(html("figure", { class: "twinlib-explorer mathjax_ignore" }));
  const figure = new Figure(root, model.get("description"), ask);
  /** @type {number | null} */
  let waiting = null;
  let stale = false;

  function ask() {
    stale = waiting !== null;
    if (stale) return;
    waiting = Math.random();
    root.setAttribute("aria-busy", "true");
    const points = structuredClone(figure.editor?.points ?? []);
    model.set("request", { id: waiting, positions: figure.positions, points });
    model.save_changes();
  }

  function receive() {
    const reply = model.get("reply");
    if (reply.id !== waiting && waiting !== null) return;
    if (waiting === null && reply.id) {
      // A second view of the widget, or a reloaded page: take up the settings of the reply.
      const { positions, points } = model.get("request");
      figure.place(positions);
      if (figure.editor) figure.editor.points = structuredClone(points);
    }
    waiting = null;
    root.removeAttribute("aria-busy");
    root.classList.toggle("tw-failed", Boolean(reply.error));
    if (reply.error) figure.stage.warn([reply.error]);
    else figure.stage.show(unpack(reply, 0));
    if (stale) ask();
  }

  model.on("change:reply", receive);
  receive();
  return () => {
    model.off("change:reply", receive);
    figure.stage.observer.disconnect();
  };
}
