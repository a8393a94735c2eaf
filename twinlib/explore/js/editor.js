// Dragging, adding and removing points. A point is [x₁, x₂, class number].

import { html } from "./dom.js";

/** @import { Stage } from "./stage.js" */

export class Editor {
  /** The position in `points` of the point being dragged, or −1. */
  held = -1;

  /**
   * @param {Stage} stage
   * @param {number[][]} points
   * @param {string[]} classes
   * @param {() => void} changed
   */
  constructor(stage, points, classes, changed) {
    this.stage = stage;
    this.start = points;
    this.points = structuredClone(points);
    this.changed = changed;
    const tools = ["move points", ...classes.map((name) => `add ${name}`), "remove points"];
    this.tool = html("select", { "aria-label": "What the pointer does" },
      ...tools.map((tool) => html("option", {}, tool)));
    this.node = html("label", {}, "Drag or click to", this.tool);
    stage.panels.classList.add("tw-editing");
    stage.panels.addEventListener("pointerdown", (event) => this.press(event));
    stage.panels.addEventListener("pointermove", (event) => this.drag(event));
    stage.panels.addEventListener("lostpointercapture", () => (this.held = -1));
  }

  reset() {
    this.points = structuredClone(this.start);
  }

  /**
   * Find the pointer, and the nearest point within reach of it (−1 if there is none).
   * @param {PointerEvent} event
   */
  locate(event) {
    const view = this.stage.views.find(({ picture }) => event.composedPath().includes(picture));
    const spot = view?.locate(event);
    if (!view || !spot) return undefined;
    const gaps = this.points.map(spot.distance);
    const nearest = gaps.reduce((best, gap, i) => (gap < gaps[best] ? i : best), 0);
    return { ...spot, picture: view.picture, near: gaps[nearest] < 1 ? nearest : -1 };
  }

  /** @param {PointerEvent} event */
  press(event) {
    const spot = this.locate(event);
    if (!spot || event.button) return;
    const tool = this.tool.selectedIndex;
    const removing = tool === this.tool.length - 1;
    if (spot.near >= 0 && removing) this.points.splice(spot.near, 1);
    else if (spot.near >= 0) this.held = spot.near;
    else if (spot.inside && tool > 0 && !removing) this.held = this.points.push([...spot.at, tool - 1]) - 1;
    else return;
    event.preventDefault();
    spot.picture.setPointerCapture(event.pointerId);
    this.changed();
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const spot = this.locate(event);
    if (!spot) return;
    const idle = this.tool.selectedIndex ? "crosshair" : "";
    spot.picture.style.cursor = this.held >= 0 ? "grabbing" : spot.near >= 0 ? "grab" : idle;
    if (this.held < 0) return;
    this.points[this.held].splice(0, 2, ...spot.at);
    this.changed();
  }
}
