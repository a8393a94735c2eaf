// The scenes that drawing.py packs.

/** Positions in a panel run from 0 to UNIT, left to right and bottom to top. */
export const UNIT = 2000;

/**
 * @typedef {number[]} Point x and y.
 * @typedef {number[]} Steps A path as x₁, y₁, x₂ − x₁, y₂ − y₁, ..., in a panel's units.
 * @typedef {[name: string, value: string]} Readout
 *
 * @typedef {object} Axis
 * @property {string} label
 * @property {[at: number, text: string][]} ticks In ascending order, in the panel's units.
 * @property {boolean} named Whether the ticks are words, which must not be thinned out.
 *
 * @typedef {object} Frame
 * @property {string} title
 * @property {Axis} x
 * @property {Axis} y
 * @property {number | null} aspect Width over height, where the two scales must be equal.
 * @property {boolean} axes
 * @property {number[][] | null} limits The data's range in x and in y, where points can be edited.
 */

/**
 * @typedef {{colour: string, opacity?: number}} Paint
 * @typedef {Paint & {width: number, dash: number[], both?: boolean}} Stroke
 * @typedef {Paint & {shape: string, size: number[], hollow?: boolean}} Markers
 * @typedef {Paint & {text: string, side: number[]}} Note
 * @typedef {{values: number[][], ramp: string[], grey: boolean, key: Axis | null}} Heat
 *
 * @typedef {{paths: Steps[], label?: string} & (
 *   | {kind: "fill" | "bars"} & Paint
 *   | {kind: "lines" | "arrows"} & Stroke
 *   | {kind: "points"} & Markers
 *   | {kind: "text"} & Note
 *   | {kind: "heat"} & Heat
 * )} Mark
 *
 * @typedef {{frame: Frame, marks: Mark[], readouts: Readout[]}} Panel
 * @typedef {{panels: Panel[], readouts: Readout[], warnings: string[], columns: number, link: string}} Scene
 *   `link` opens the scene's models in the playground, or is empty.
 */

/**
 * Scenes whose parts are positions in a pool, so that what they share is stored once.
 * @typedef {[frame: number, marks: number[], readouts: number[]]} PackedPanel
 * @typedef {[PackedPanel[], readouts: number[], warnings: number, columns: number, link: number[]]} PackedScene
 * @typedef {{pool: any[], scenes: PackedScene[]}} Packed
 */

/** @type {(packed: Packed, index: number) => Scene} */
export const unpack = ({ pool, scenes }, index) => {
  const [panels, readouts, warnings, columns, link] = scenes[index];
  const get = (/** @type {number[]} */ positions) => positions.map((i) => pool[i]);
  return {
    panels: panels.map(([frame, marks, own]) => ({
      frame: pool[frame],
      marks: get(marks),
      readouts: get(own),
    })),
    readouts: get(readouts),
    warnings: pool[warnings],
    columns,
    link: get(link).join("&"),
  };
};

/**
 * Return a path in pixels from the top left corner of a plotting area.
 * @param {Steps} steps
 * @param {{width: number, height: number}} area
 * @returns {Point[]}
 */
export function pixels(steps, { width, height }) {
  const path = [];
  for (let i = 0, x = 0, y = 0; i < steps.length; i += 2) {
    x += steps[i];
    y += steps[i + 1];
    path.push([(x / UNIT) * width, (1 - y / UNIT) * height]);
  }
  return path;
}
