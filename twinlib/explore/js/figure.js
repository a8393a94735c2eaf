// An explorer's figure: controls above a stage, with tools and a caption below.

import { makeInput } from "./controls.js";
import { button, html } from "./dom.js";
import { Editor } from "./editor.js";
import { Stage } from "./stage.js";
import { fullScreenButtons, keepInput } from "./tools.js";

/** @import { Control } from "./controls.js" */

/**
 * @typedef {object} Description
 * @property {string} name
 * @property {string} caption
 * @property {string} alt
 * @property {Control[]} controls
 * @property {number[][]} [points] The points that the reader may edit.
 * @property {string[]} [classes] The names of their classes.
 */

export class Figure {
  tools = html("div", { class: "tw-tools" });

  /**
   * @param {HTMLElement} root
   * @param {Description} description
   * @param {() => void} changed Called when a control or a point moves.
   */
  constructor(root, { controls, points, classes = [], alt, caption }, changed) {
    this.changed = changed;
    this.start = controls.map((control) => control.start);
    this.positions = this.start;
    const name = root.id || Math.random();
    this.inputs = controls.map((control, k) =>
      makeInput(control, (position) => this.move(this.positions.with(k, position)), `${name}-${k}`));
    this.stage = new Stage(root, alt);
    this.editor = points && new Editor(this.stage, points, classes, changed);

    if (this.editor) this.tools.append(this.editor.node);
    if (controls.length || points) this.tools.append(button("Reset", () => this.reset()));
    this.tools.append(...fullScreenButtons(root, () => this.stage.resize()));
    keepInput(root);
    root.replaceChildren(
      html("div", { class: "tw-controls" }, ...this.inputs.map((input) => input.node)),
      ...this.stage.nodes,
      this.tools,
      html("figcaption", {}, ...(caption ? [caption] : [])),
    );
    this.place(this.start);
  }

  /**
   * Put the controls at these positions, and tell nobody.
   * @param {number[]} positions
   */
  place(positions) {
    this.positions = positions;
    this.inputs.forEach((input, k) => input.show(positions[k]));
  }

  /** @param {number[]} positions */
  move(positions) {
    this.place(positions);
    this.changed();
  }

  /** Follow the controls if the browser has moved them, as Back does without any event. */
  follow() {
    const positions = this.inputs.map((input) => input.read());
    if (String(positions) !== String(this.positions)) this.move(positions);
  }

  reset() {
    for (const input of this.inputs) input.stop?.();
    this.editor?.reset();
    this.move(this.start);
  }
}
