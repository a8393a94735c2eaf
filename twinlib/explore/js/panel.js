// Measuring and drawing one panel: its axes, its colour key and its marks.

import { svg, widest } from "./dom.js";
import { drawMark, heat } from "./marks.js";
import { trace } from "./outlines.js";
import { pixels, UNIT } from "./scene.js";

/** @import { Scale } from "./marks.js" */
/** @import { Axis, Mark, Panel } from "./scene.js" */

/**
 * The plotting area and its margins, in pixels. With `slant`, the names along x are turned to fit.
 * @typedef {Scale & {width: number, height: number, top: number, bottom: number, slant: boolean}} Box
 */

/** @type {(axis: Axis, em: number) => number} */
const tickWidth = (axis, em) => widest(axis.ticks.map(([, text]) => text), 0.86 * em);

/** @param {Mark[]} marks */
const keyedHeat = (marks) => marks.filter((mark) => mark.kind === "heat").find((mark) => mark.key);

/** @type {(text: string, x: number, y: number, anchor?: string, turn?: number, kind?: string) => SVGElement} */
const label = (text, x, y, anchor = "middle", turn = 0, kind = "tw-tick") => {
  const transform = `translate(${x},${y}) rotate(${turn})`;
  return svg("text", { class: kind, "text-anchor": anchor, transform }, text);
};

/**
 * Keep every n-th tick, for the smallest n that gives each the room it needs.
 * @type {(axis: Axis, length: number, room: number) => Axis["ticks"]}
 */
const thinned = ({ ticks }, length, room) => {
  const gap = Math.min(...ticks.slice(1).map(([at], i) => at - ticks[i][0]));
  const n = Math.max(1, Math.ceil(room / ((Math.max(gap, 1) / UNIT) * length)));
  const anchor = Math.max(0, ticks.findIndex(([, text]) => text === "0" || text === "1"));
  return ticks.filter((_, i) => (i - anchor) % n === 0);
};

/**
 * Return the box of a panel that may take `outer` by `limit` pixels.
 * @type {(panel: Panel, outer: number, limit: number, em: number) => Box}
 */
export const measure = ({ frame, marks }, outer, limit, em) => {
  const key = keyedHeat(marks)?.key;
  const top = 0.6 * em;
  let [left, right, bottom, slant] = [2, 2, 2, false];
  if (frame.axes) {
    left = Math.max(tickWidth(frame.y, em), 1.6 * em) + (frame.y.label ? 1.9 : 0.7) * em;
    right = key ? tickWidth(key, em) + (key.label ? 3.3 : 2) * em : 0.9 * em;
    const need = (tickWidth(frame.x, em) + 0.3 * em) * frame.x.ticks.length;
    slant = frame.x.named && need > outer - left - right;
    bottom = (frame.x.label ? 2.9 : 1.6) * em + (slant ? 0.62 * tickWidth(frame.x, em) : 0);
  }
  const across = Math.max(outer - left - right, 2 * em);
  const down = Math.max(limit - top - bottom, 4 * em);
  const height = Math.min(down, frame.aspect ? across / frame.aspect : Math.max(0.8 * across, 10 * em));
  const width = Math.min(across, height * (frame.aspect ?? 2.3));
  left += (across - width) / 2;
  const zoom = Math.min(Math.max(em / 14, 0.8), 1.6) * (width < 18 * em ? 0.85 : 1);
  const dot = zoom * Math.min(Math.max(width / (28 * em), 0.75), 1.05);
  return { em, outer, left, top, bottom, width, height, slant, zoom, dot };
};

/** @type {(marks: Mark[], box: Box) => SVGElement[]} */
const colourKey = (marks, { width, height, em }) => {
  const mark = keyedHeat(marks);
  if (!mark?.key) return [];
  const { key } = mark;
  const values = Array.from({ length: 34 }, (_, i) => [3 * i]);
  const corners = [[width + 0.6 * em, height], [width + 1.4 * em, 0]];
  return [
    heat({ ...mark, values }, [corners]),
    ...thinned(key, height, 1.3 * em).map(([at, text]) =>
      label(text, width + 1.7 * em, (1 - at / UNIT) * height, "start")),
    label(key.label, width + tickWidth(key, em) + 2.5 * em, height / 2, "middle", -90, "tw-axis"),
  ];
};

/**
 * Return the grid, which lies behind the marks, and the frame and labels, which lie in front.
 * @type {(panel: Panel, box: Box) => [behind: SVGElement[], front: SVGElement[]]}
 */
const axes = ({ frame, marks }, box) => {
  const { width, height, em, slant, bottom } = box;
  const front = [];
  const rules = [];
  const grid = !frame.aspect && !keyedHeat(marks);
  const room = slant ? 1.3 * em : frame.x.named ? 0 : tickWidth(frame.x, em) + 0.6 * em;
  for (const [at, text] of thinned(frame.x, width, room)) {
    const x = (at / UNIT) * width;
    rules.push([[x, height + 4], [x, grid && !frame.x.named ? 0 : height]]);
    front.push(label(text, x, height + 0.95 * em, slant ? "end" : "middle", slant ? -38 : 0));
  }
  for (const [at, text] of thinned(frame.y, height, (frame.y.named ? 0.7 : 1.3) * em)) {
    const y = (1 - at / UNIT) * height;
    rules.push([[-4, y], [grid && !frame.y.named ? width : 0, y]]);
    front.push(label(text, -0.45 * em, y, "end"));
  }
  const aside = Math.max(tickWidth(frame.y, em), 1.6 * em) + 1.15 * em;
  front.push(
    svg("rect", { class: "tw-frame", width, height }),
    label(frame.x.label, width / 2, height + bottom - 0.75 * em, "middle", 0, "tw-axis"),
    label(frame.y.label, -aside, height / 2, "middle", -90, "tw-axis"),
    ...colourKey(marks, box),
  );
  return [[svg("path", { class: "tw-grid", d: rules.map(trace).join("") })], front];
};

/** @type {(panel: Panel, box: Box) => SVGElement} */
export const drawPanel = (panel, box) => {
  /** @param {Mark["kind"][]} kinds From the back to the front. */
  const layers = (...kinds) => kinds
    .flatMap((kind) => panel.marks.filter((mark) => mark.kind === kind))
    .map((mark) => drawMark(mark, mark.paths.map((steps) => pixels(steps, box)), box));
  const [behind, front] = panel.frame.axes ? axes(panel, box) : [[], []];
  const clipped = svg("svg", { class: "tw-clip", width: box.width, height: box.height },
    ...layers("heat", "fill", "bars", "lines", "arrows"));
  return svg("g", { transform: `translate(${box.left},${box.top})` },
    ...behind, clipped, ...front, ...layers("points", "text"));
};
