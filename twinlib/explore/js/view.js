// One panel on the page: its title, its picture and its read-outs.

import { html, svg } from "./dom.js";
import { drawPanel } from "./panel.js";

/** @import { Box } from "./panel.js" */
/** @import { Panel, Point } from "./scene.js" */

/**
 * @typedef {object} Spot Where a pointer is.
 * @property {Point} at The data's coordinates of the nearest place within the plotting area.
 * @property {boolean} inside Whether the pointer is within that area.
 * @property {(point: Point) => number} distance From `at` to a point of the data, in em.
 */

export class View {
  title = html("div", { class: "tw-title" });
  picture = svg("svg");
  readouts = html("div", { class: "tw-readouts" });
  node = html("div", { class: "tw-panel" }, this.title, this.picture, this.readouts);
  /** @type {{panel: Panel, box: Box} | undefined} */
  drawn;

  /**
   * @param {Panel} panel
   * @param {Box} box
   */
  draw(panel, box) {
    this.drawn = { panel, box };
    const height = box.top + box.height + box.bottom;
    this.picture.setAttribute("viewBox", `0 0 ${box.outer} ${height}`);
    this.picture.style.height = `${height}px`;
    this.picture.classList.toggle("tw-editable", Boolean(panel.frame.limits));
    this.picture.replaceChildren(drawPanel(panel, box));
  }

  /**
   * Find a pointer in the data's coordinates, if the panel's frame gives its limits.
   * @param {{clientX: number, clientY: number}} pointer
   * @returns {Spot | undefined}
   */
  locate({ clientX, clientY }) {
    const limits = this.drawn?.panel.frame.limits;
    if (!this.drawn || !limits) return undefined;
    const { left, top, width, height, em } = this.drawn.box;
    const p = new DOMPoint(clientX, clientY).matrixTransform(this.picture.getScreenCTM()?.inverse());
    const shares = [(p.x - left) / width, 1 - (p.y - top) / height];
    const spans = limits.map(([low, high]) => high - low);
    const at = shares.map((share, k) => limits[k][0] + Math.min(Math.max(share, 0), 1) * spans[k]);
    return {
      at,
      inside: shares.every((share) => share >= 0 && share <= 1),
      distance: ([x, y]) =>
        Math.hypot(((x - at[0]) / spans[0]) * width, ((y - at[1]) / spans[1]) * height) / em,
    };
  }
}
