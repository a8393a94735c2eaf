// Drawing one mark, from its paths in pixels.

import { colour, svg, widest } from "./dom.js";
import { marker, trace } from "./outlines.js";

/** @import { Heat, Mark, Markers, Note, Paint, Point, Stroke } from "./scene.js" */

/**
 * @typedef {object} Scale
 * @property {number} zoom Multiplies the widths of lines.
 * @property {number} dot Multiplies the sizes of markers.
 * @property {number} em The size of the text.
 * @property {number} left The margin to the left of the plotting area.
 * @property {number} outer The width of the picture, with its margins.
 */

const RADIUS = 4.4;

/** @type {(mark: Paint, paths: Point[][]) => SVGElement} */
const area = (mark, paths) =>
  svg("path", {
    d: paths.map((path) => trace(path) + "Z").join(""),
    style: `fill:${colour(mark.colour)}`,
    opacity: mark.opacity,
  });

/** @type {(mark: Stroke, paths: Point[][], scale: Scale) => SVGElement} */
const lines = (mark, paths, { zoom }) =>
  svg("path", {
    d: paths.map(trace).join(""),
    style: `fill:none;stroke:${colour(mark.colour)}`,
    "stroke-width": mark.width * zoom,
    "stroke-dasharray": mark.dash.map((length) => length * zoom).join(" ") || undefined,
    "stroke-linecap": mark.dash.length ? "butt" : "round",
    opacity: mark.opacity,
  });

/** @type {(mark: Stroke, paths: Point[][], scale: Scale) => SVGElement} */
const arrows = (mark, paths, scale) => {
  /** @type {Point[][]} */
  const heads = [];
  /**
   * Put a head on the tip, and return the point where the shaft meets it.
   * @type {(tail: Point, tip: Point) => Point}
   */
  const addHead = ([x0, y0], [x, y]) => {
    const length = Math.hypot(x - x0, y - y0) || 1;
    const share = Math.min((5 + 2.4 * mark.width) * scale.zoom, length / 2) / length;
    const [u, v] = [share * (x - x0), share * (y - y0)];
    heads.push([[x, y], [x - u - 0.42 * v, y - v + 0.42 * u], [x - u + 0.42 * v, y - v - 0.42 * u]]);
    return [x - u, y - v];
  };
  const shafts = paths.map(([p, q]) => [mark.both ? addHead(q, p) : p, addHead(p, q)]);
  return svg("g", {}, lines(mark, shafts, scale), area(mark, heads));
};

/** @type {(mark: Markers, paths: Point[][], scale: Scale) => SVGElement} */
const points = (mark, [centres], { dot }) => {
  const outlines = centres.map((centre, i) =>
    marker(mark.shape, centre, RADIUS * dot * (mark.size[i] ?? mark.size[0])));
  return svg("path", {
    d: outlines.join(""),
    style: mark.hollow
      ? `fill:none;stroke:${colour(mark.colour)}`
      : `fill:${colour(mark.colour)};stroke:${colour("paper")}`,
    "stroke-width": (mark.hollow ? 1.15 : 0.7) * dot,
    opacity: mark.opacity,
  });
};

/** @type {(mark: Note, paths: Point[][], scale: Scale) => SVGElement} */
const text = (mark, [anchors], { em, left, outer }) => {
  const [dx, dy] = mark.side;
  const rows = mark.text.split("\n");
  const half = widest(rows, 0.88 * em) / 2;
  const notes = anchors.flatMap(([x, y]) => {
    // Slide the text sideways rather than let the edge of the picture cut it.
    const centre = x + dx * (half + 0.6 * em);
    const shift = Math.max(half - left, Math.min(centre, outer - left - half)) - centre;
    const first = y - dy * 0.9 * em - ((rows.length - 1) * (1 + dy) * 1.1 * em) / 2;
    return rows.map((row, i) => svg("text", {
      class: "tw-note",
      x: x + dx * 0.6 * em + shift,
      y: first + 1.1 * em * i,
      "text-anchor": ["end", "middle", "start"][dx + 1],
      style: `fill:${colour(mark.colour)}`,
    }, row));
  });
  return svg("g", {}, ...notes);
};

/** @type {(ramp: string[], t: number) => string} */
export const shade = (ramp, t) => {
  const i = Math.min(Math.floor(t * (ramp.length - 1)), ramp.length - 2);
  return `color-mix(in srgb, ${ramp[i + 1]} ${100 * (t * (ramp.length - 1) - i)}%, ${ramp[i]})`;
};

/**
 * Fill the rectangle between two corners with levels from 0 to 99. A level of −1 is left empty.
 * @type {(mark: Heat, paths: Point[][]) => SVGElement}
 */
export const heat = (mark, [[[x0, y0], [x1, y1]]]) => {
  const width = (x1 - x0) / mark.values[0].length;
  const height = (y0 - y1) / mark.values.length;
  const ramp = mark.grey ? [colour("paper"), colour("ink")] : mark.ramp;
  const cells = mark.values.flatMap((row, i) => row.map((level, j) => svg("rect", {
    x: x0 + j * width,
    y: y0 - (i + 1) * height,
    width,
    height,
    style: `fill:${level < 0 ? "none" : shade(ramp, level / 99)}`,
  })));
  return svg("g", { "shape-rendering": "crispEdges" }, ...cells);
};

/** @type {(mark: Mark, paths: Point[][], scale: Scale) => SVGElement} */
export const drawMark = (mark, paths, scale) => {
  switch (mark.kind) {
    case "fill":
    case "bars": return area(mark, paths);
    case "lines": return lines(mark, paths, scale);
    case "arrows": return arrows(mark, paths, scale);
    case "points": return points(mark, paths, scale);
    case "text": return text(mark, paths, scale);
    case "heat": return heat(mark, paths);
  }
};
