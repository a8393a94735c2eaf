// One method on the page: its controls, its picture, its scores and its map.

import { html } from "../../js/dom.js";
import { readouts } from "../../js/legend.js";
import { measure } from "../../js/panel.js";
import { View } from "../../js/view.js";
import { dials, heading } from "./dials.js";
import { modelFacts, pointFacts, warning } from "./facts.js";
import { Fitter } from "./fitter.js";
import { AccuracyMap } from "./map.js";
import { percent } from "./numbers.js";
import { picture } from "./picture.js";

/** @import { Kit } from "./app.js" */
/** @import { Point } from "./maths/types.js" */
/** @import { Store } from "./state.js" */

export class Card {
  view = new View();
  warning = html("div", { class: "pg-warning", role: "status" });
  // An unseen element, as wide as the picture may be and as high.
  room = html("div", { class: "tw-probe" });
  heldOut = html("b", {}, "…");
  heldOutName = html("span");
  facts = html("div", { class: "tw-readouts" });
  point = html("div", { class: "pg-point", hidden: "" });
  /** What the controls last showed. @type {unknown[]} */
  shown = [];

  /**
   * @param {Store} store
   * @param {number} panel
   * @param {Kit} kit
   * @param {() => void} changed Called when the worker has news.
   */
  constructor(store, panel, kit, changed) {
    this.store = store;
    this.panel = panel;
    this.kit = kit;
    this.heading = heading(store, panel);
    this.dials = dials(store, panel);
    this.fitter = new Fitter(kit.worker, changed);
    this.map = new AccuracyMap(store, panel, kit.ramp);
    this.scores = html("div", { class: "pg-scores" }, html("div", {}, this.heldOut, this.heldOutName), this.facts);
    this.node = html("div", { class: "pg-card", role: "group", "aria-label": `Panel ${panel + 1}` },
      this.heading.node,
      html("div", { class: "pg-picture" }, this.view.picture, this.warning, this.room),
      html("div", { class: "pg-side" }, this.scores, this.dials.node, this.point, this.map.node));
  }

  /** Follow a change of the state. */
  update() {
    const { points, source, view, panels, map, hide, together } = this.store.state;
    const settings = panels[this.panel];
    this.fitter.ask({ points, source, settings, view, map, slacks: this.store.shows("slacks") });
    this.node.ariaBusy = String(this.fitter.busy);
    const showing = [settings, hide, together];
    if (showing.every((part, i) => part === this.shown[i])) return;
    this.shown = showing;
    this.heading.show(settings);
    this.dials.show(together ? [] : [settings]);
  }

  /** The room for the picture. Offset sizes ignore the scaling of reveal.js, and are 0 while hidden. */
  size() {
    const em = parseFloat(getComputedStyle(this.node).fontSize) || 14;
    return [this.room.offsetWidth || 26 * em, this.room.offsetHeight || 26 * em, em];
  }

  /**
   * @param {number[]} size
   * @param {Point | undefined} cursor
   */
  draw([width, height, em], cursor) {
    const { state } = this.store;
    const panel = picture(state, this.fitter.report, this.kit.styles, cursor);
    this.view.draw(panel, measure(panel, width, height, em));
    this.node.ariaBusy = String(this.fitter.busy);
    this.write();
    this.map.node.hidden = !state.map;
    if (state.map) this.map.show(state.panels[this.panel], this.fitter.map);
    return panel;
  }

  write() {
    const { report, fault, requests: { answered } } = this.fitter;
    if (!answered) return;
    const { settings, source, points } = answered;
    const words = report ? warning(report, settings) : fault;
    if (words !== this.warning.textContent) this.warning.textContent = words;

    // While cross-validation runs, the last figure stays, paler.
    const heldOut = report ? report.heldOut : NaN;
    this.heldOut.ariaBusy = String(heldOut === undefined);
    if (heldOut !== undefined) this.heldOut.textContent = heldOut >= 0 ? percent(heldOut) : "–";
    this.heldOutName.textContent = source ? "right on new points" : "right in cross-validation";
    this.facts.replaceChildren(...readouts(report ? [["training", percent(report.training)], ...modelFacts(report, settings)] : []));

    const { selected } = this.store.state;
    const row = report?.rows[selected];
    this.point.hidden = !row;
    if (!row) return;
    const { numbers, words: sentence, address } = pointFacts(points[selected], row, settings);
    const link = this.kit.book ? [html("a", { href: this.kit.book + address, target: "_blank" }, "See the equation")] : [];
    this.point.replaceChildren(html("div", { class: "tw-readouts" }, ...readouts(numbers)), `${sentence} `, ...link);
  }
}
