// An explorer in Jupyter: one request at a time. Moves made meanwhile collapse into the latest.

import { html } from "./dom.js";
import { Figure } from "./figure.js";
import { unpack } from "./scene.js";

/** @import { Description } from "./figure.js" */
/** @import { Packed } from "./scene.js" */

/**
 * The traits of widget.py, and the parts of ipywidgets' models that are used here.
 * @typedef {object} State
 * @property {Description} description
 * @property {string} channel "IPY_MODEL_", and then the id of the model that has the next two.
 * @property {{id: number, positions: number[], points: number[][]}} request
 * @property {Packed & {id?: number, error?: string}} reply
 *
 * @typedef {object} Model
 * @property {<Key extends keyof State>(key: Key) => State[Key]} get
 * @property {<Key extends keyof State>(key: Key, value: State[Key]) => void} set
 * @property {() => void} save_changes
 * @property {(event: string, listener: () => void) => void} on
 * @property {(event: string, listener: () => void) => void} off
 * @property {boolean} comm_live
 * @property {{get_model: (id: string) => Promise<Model>}} widget_manager
 */

const PATIENCE = 5000; // milliseconds
const GONE = "Python was restarted or stopped. To use the figure, run this cell again.";
const SLOW = "Waiting for Python. If it is not busy, run this cell again.";

/** @param {{model: Model, el: HTMLElement}} context */
export async function render({ model, el }) {
  const channel = await model.widget_manager.get_model(model.get("channel").replace("IPY_MODEL_", ""));
  const root = el.appendChild(html("figure", { class: "twinlib-explorer mathjax_ignore" }));
  const figure = new Figure(root, model.get("description"), ask);
  /** @type {number | null} */
  let waiting = null;
  let stale = false;
  let timer = 0;

  /** @param {string} [failure] */
  function stopWaiting(failure) {
    waiting = null;
    clearTimeout(timer);
    root.removeAttribute("aria-busy");
    root.classList.toggle("tw-failed", Boolean(failure));
    if (failure) figure.stage.warn([failure]);
  }

  function checkKernel() {
    if (channel.comm_live) return;
    // The picture is out of date only if the reader has moved something, and a still one never is.
    if (waiting !== null) stopWaiting(GONE);
    else if (figure.inputs.length || figure.editor) figure.stage.warn([GONE]);
  }

  function ask() {
    stale = waiting !== null;
    if (stale) return;
    waiting = Math.random();
    root.setAttribute("aria-busy", "true");
    // Not every front end reports a lost kernel.
    timer = setTimeout(() => figure.stage.warn([SLOW]), PATIENCE);
    const points = structuredClone(figure.editor?.points ?? []);
    channel.set("request", { id: waiting, positions: figure.positions, points });
    channel.save_changes();
    checkKernel();
  }

  function receive() {
    const reply = channel.get("reply");
    if (reply.id !== waiting && waiting !== null) return;
    if (waiting === null && reply.id) {
      // A second view of the widget, or a reloaded page: take up the settings of the reply.
      const { positions, points } = channel.get("request");
      figure.place(positions);
      if (figure.editor) figure.editor.points = structuredClone(points);
    }
    stopWaiting(reply.error);
    if (!reply.error) figure.stage.show(unpack(reply, 0));
    if (stale) ask();
  }

  channel.on("change:reply", receive);
  channel.on("comm_live_update", checkKernel);
  receive();
  return () => {
    channel.off("change:reply", receive);
    channel.off("comm_live_update", checkKernel);
    figure.stage.observer.disconnect();
  };
}
