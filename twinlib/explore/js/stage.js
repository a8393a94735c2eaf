// Showing a scene: laying out its panels, warnings, legend and read-outs in the room there is.

import { html } from "./dom.js";
import { legend, readouts } from "./legend.js";
import { measure } from "./panel.js";
import { View } from "./view.js";

/** @import { Scene } from "./scene.js" */

/** @param {string} height */
const probe = (height) => html("div", { class: "tw-probe", style: `height:${height}` });

/** Draws any scene it is given. Put its `nodes` in `root`, which has the class twinlib-explorer. */
export class Stage {
  panels = html("div", { class: "tw-panels" });
  warning = html("div", { class: "tw-warning", role: "status" });
  legend = html("div", { class: "tw-legend" });
  readouts = html("div", { class: "tw-readouts", "aria-live": "polite" });
  // Unseen elements that turn the page's two limits on height into pixels.
  probes = [probe("var(--twinlib-panel-height, 26em)"), probe("var(--twinlib-height, 0)")];
  nodes = [
    html("div", { class: "tw-stage" }, this.panels, ...this.probes),
    this.legend,
    this.readouts,
    this.warning,
  ];
  observer = new ResizeObserver(() => requestAnimationFrame(() => this.resize()));
  /** @type {View[]} */
  views = [];
  /** @type {Scene | undefined} */
  scene;
  warned = "";

  /**
   * @param {HTMLElement} root
   * @param {string} alt What the picture shows, for readers who cannot see it.
   */
  constructor(root, alt) {
    this.root = root;
    this.alt = alt;
    for (const node of this.probes) this.observer.observe(node);
  }

  /** @param {Scene} scene */
  show(scene) {
    this.scene = scene;
    this.warn(scene.warnings);
    this.write(scene);
    this.draw(scene);
  }

  /** @param {string[]} messages */
  warn(messages) {
    const text = messages.join(" ");
    if (text === this.warned) return;
    this.warned = text;
    const [, first, rest] = text.match(/^(.{60,}?\.)\s+(.{60,})$/s) ?? [];
    const note = rest
      ? html("details", { ontoggle: () => this.resize() }, html("summary", {}, first), rest)
      : html("div", {}, text);
    this.warning.replaceChildren(...(text ? [note] : []));
  }

  resize() {
    for (const node of this.texts()) node.style.minHeight = "";
    if (this.scene) this.draw(this.scene);
  }

  texts() {
    return [this.legend, this.readouts, this.warning, ...this.views.map((view) => view.readouts)];
  }

  /**
   * Give each panel a view, and write all that is not drawn.
   * @param {Scene} scene
   */
  write({ panels, readouts: shared }) {
    for (const view of this.views.splice(panels.length)) view.node.remove();
    while (this.views.length < panels.length) {
      const view = new View();
      const described = { role: "img", ariaLabel: this.alt };
      Object.assign(view.picture, this.views.length ? { ariaHidden: "true" } : described);
      this.views.push(view);
      this.panels.append(view.node);
    }
    const alone = panels.length === 1;
    panels.forEach((panel, i) => {
      this.views[i].title.textContent = panel.frame.title;
      this.views[i].readouts.replaceChildren(...readouts(alone ? [] : panel.readouts));
    });
    this.legend.replaceChildren(...legend(panels));
    this.readouts.replaceChildren(...readouts(alone ? [...panels[0].readouts, ...shared] : shared));
  }

  /** @param {Scene} scene */
  draw({ panels, columns: wanted }) {
    // Sizes are offset sizes, which ignore the scaling that reveal.js applies. Hidden, they are 0.
    const em = parseFloat(getComputedStyle(this.root).fontSize) || 14;
    const width = this.probes[0].offsetWidth || 48 * em;
    const [most, total] = this.probes.map((node) => node.offsetHeight);
    const bare = panels.filter((panel) => !panel.frame.axes).length / panels.length;
    const least = bare === 1 ? 6 : total || bare > 0.5 ? 10 : 14; // a panel's least width, in em
    const room = Math.max(1, Math.min(wanted, Math.floor(width / (least * em))));
    const rows = Math.ceil(panels.length / room);
    const columns = Math.ceil(panels.length / rows);
    this.panels.style.gridTemplateColumns = `repeat(${columns}, minmax(0, 1fr))`;

    // Text below the panels may grow but never shrinks, so the page does not bounce.
    const heights = this.texts().map((node) => node.offsetHeight);
    this.texts().forEach((node, i) => (node.style.minHeight = `${heights[i]}px`));

    const limit = total ? Math.max((total - this.textHeight() - 2 * em) / rows, 8 * em) : most || 26 * em;
    const outer = (width - 0.6 * em * (columns - 1)) / columns;
    const boxes = panels.map((panel) => measure(panel, outer, limit, em));
    boxes.forEach((box, i) => {
      // A chart takes the height of a neighbour whose shape is fixed, so that their axes line up.
      const fixed = boxes.find((_, j) =>
        panels[j].frame.aspect && Math.floor(j / columns) === Math.floor(i / columns));
      if (!panels[i].frame.aspect && fixed && fixed.height > 0.7 * box.height)
        box.height = Math.min(fixed.height, Math.max(box.height, limit - box.top - box.bottom));
      this.views[i].draw(panels[i], box);
    });
  }

  /** Collapse the pictures, and return the height of everything else in the figure. */
  textHeight() {
    for (const view of this.views) view.picture.style.height = "0";
    const parts = /** @type {HTMLElement[]} */ ([...this.root.children]);
    return parts.reduce((sum, part) => sum + part.offsetHeight, 0);
  }
}
