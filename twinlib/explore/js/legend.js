// The text below the panels: the legend and the read-outs.

import { html, svg } from "./dom.js";
import { drawMark } from "./marks.js";

/** @import { Mark, Panel, Readout } from "./scene.js" */

const SCALE = { zoom: 1, dot: 1, em: 14, left: 0, outer: 26 };
const BLOCK = [[4, 2], [22, 2], [22, 14], [4, 14]];
const RULE = [[1, 8], [25, 8]];

/** @param {Mark} mark */
function swatch(mark) {
  const sample = { ...mark };
  if (sample.kind !== "heat") sample.opacity = Math.max(sample.opacity ?? 1, 0.3);
  let [viewBox, path] = ["0 0 26 16", mark.kind === "fill" || mark.kind === "bars" ? BLOCK : RULE];
  if (sample.kind === "points") {
    sample.size = [sample.hollow ? 1.5 : 1.1];
    [viewBox, path] = ["5 0 16 16", [[13, 8]]];
  }
  return svg("svg", { viewBox, "aria-hidden": "true" }, drawMark(sample, [path], SCALE));
}

/**
 * Return one entry for each label, drawn as the first mark that has it.
 * @param {Panel[]} panels
 */
export function legend(panels) {
  /** @type {Map<string, Mark>} */
  const entries = new Map();
  for (const mark of panels.flatMap((panel) => panel.marks))
    if (mark.label && mark.paths.length && !entries.has(mark.label)) entries.set(mark.label, mark);
  return [...entries].map(([text, mark]) => html("span", {}, swatch(mark), text));
}

/** @param {Readout[]} pairs */
export const readouts = (pairs) =>
  pairs.map(([name, value]) => html("span", {}, name + " ", html("b", {}, value)));
