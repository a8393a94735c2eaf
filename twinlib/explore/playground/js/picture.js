// Points and a report, as a panel for the explorers' drawing code.

import { UNIT } from "../../js/scene.js";
import { ticks } from "./numbers.js";
import { ASPECT } from "./state.js";

/** @import { Mark, Panel } from "../../js/scene.js" */
/** @import { Point } from "./maths/types.js" */
/** @import { State } from "./state.js" */
/** @import { Report } from "./worker/report.js" */

/** @typedef {Record<string, {colour: string, width: number, dash: number[], shape: string}>} Styles Those of palette.py. */

/**
 * @param {State} state
 * @param {Report | undefined} report It may be a moment older than the points.
 * @param {Styles} styles
 * @param {Point | undefined} cursor Where the keyboard is.
 * @returns {Panel}
 */
export function picture({ points, view, hide, selected }, report, styles, cursor) {
  const limits = [view.slice(0, 2), view.slice(2)];
  /** @type {(x: number, axis: number) => number} */
  const position = (x, axis) => (UNIT * (x - limits[axis][0])) / (limits[axis][1] - limits[axis][0]);
  /** @param {Point[]} path */
  const steps = (path) => path.flatMap((x, i) =>
    [0, 1].map((axis) => position(x[axis], axis) - (i ? position(path[i - 1][axis], axis) : 0)));
  const seen = (/** @type {Point} */ x) => limits.every(([low, high], axis) => low <= x[axis] && x[axis] <= high);
  const size = Math.min(1.15, Math.max(0.6, (80 / points.length) ** 0.3));

  /** @type {Mark[]} */
  const marks = [];
  /** @type {(style: string, label: string, all: Point[], sizes: number[], how?: object) => void} */
  const markers = (style, label, all, sizes, how) => {
    const shown = all.filter(seen);
    const own = sizes.length > 1 ? sizes.filter((_, i) => seen(all[i])) : sizes;
    if (shown.length) marks.push({ kind: "points", ...styles[style], label, paths: [steps(shown)], size: own, ...how });
  };
  markers("plus", "class +1", points.filter((x) => x[2] > 0), [size]);
  markers("minus", "class −1", points.filter((x) => x[2] < 0), [size]);

  if (report) {
    const { sketch, rows, centres } = report;
    for (const style of /** @type {const} */ (["plus", "minus"]))
      marks.push({ kind: "fill", ...styles[style], opacity: 0.13, paths: sketch[style].map(steps) });
    const curves = sketch.curves.filter(({ style }) => !(style.startsWith("margin") && hide.includes("margins")));
    for (const { style, paths, ...rest } of [...curves, { style: "boundary", label: "decision boundary", paths: sketch.boundary }])
      marks.push({ kind: "lines", ...styles[style], ...rest, paths: paths.map(steps) });
    markers("ink", "cell centre", centres, [1.4], { shape: "cross" });
    const pushing = hide.includes("support") || rows.length !== points.length ? [] : report.support;
    const largest = Math.max(...pushing.map((i) => rows[i].multiplier));
    const sizes = pushing.map((i) => size * (1.45 + 0.75 * Math.sqrt(rows[i].multiplier / largest)));
    markers("ink", "support vector, sized by its multiplier", pushing.map((i) => points[i]), sizes, { hollow: true, opacity: 0.7 });
  }
  if (selected >= 0) for (const ring of [2.9, 3.1]) markers("accent", "", [points[selected]], [ring], { hollow: true, shape: "circle" });
  if (cursor) markers("accent", "", [cursor], [1.8], { shape: "plus" });

  const [x, y] = limits.map(([low, high], axis) => ({
    label: "",
    named: false,
    ticks: ticks(low, high).map((at) => /** @type {[number, string]} */ ([position(at, axis), String(at).replace("-", "−")])),
  }));
  return { frame: { title: "", x, y, aspect: ASPECT, axes: true, limits }, marks, readouts: [] };
}
