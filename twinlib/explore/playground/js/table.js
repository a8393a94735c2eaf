// Points from cells pasted out of a spreadsheet: two columns of numbers, then a label.

import { LARGEST, MOST_POINTS } from "./state.js";

/** @import { Point } from "./maths/types.js" */

/** NaN, unless the cell holds a number, with a decimal point or a decimal comma. @param {string} cell */
const toNumber = (cell) => (cell ? Number(cell.replace(",", ".").replace("−", "-")) : NaN);

/** The cells of each line that has any, and the line's number. @param {string} text */
function split(text) {
  const separator = ["\t", ";", ","].find((mark) => text.includes(mark)) ?? / +/;
  return text
    .split(/\r\n?|\n/)
    .map((line, i) => ({
      line: i + 1,
      cells: line.replace(/^ +|[\s,;]+$/g, "").split(separator).map((cell) => cell.trim().replace(/^"(.*)"$/, "$1")),
    }))
    .filter(({ cells }) => cells.some(Boolean));
}

/** Give each column mean 0 and deviation 1. @param {Point[]} points */
function standardised(points) {
  const mean = (/** @type {number[]} */ x) => x.reduce((total, entry) => total + entry) / x.length;
  const [first, second] = [0, 1].map((axis) => {
    const x = points.map((point) => point[axis] - points[0][axis]);
    const centre = mean(x);
    const deviation = Math.sqrt(mean(x.map((entry) => (entry - centre) ** 2))) || 1;
    return x.map((entry) => Number(((entry - centre) / deviation).toFixed(4)));
  });
  return points.map((point, i) => [first[i], second[i], point[2]]);
}

/**
 * Read the points, and their two labels with that of class +1 last, as twinlib sorts them.
 * Throws an error with a message for the reader.
 * @type {(text: string, standardise: boolean) => {points: Point[], labels: string[]}}
 */
export function readTable(text, standardise) {
  const rows = split(text);
  if (rows[0]?.cells.slice(0, 2).every((cell) => Number.isNaN(toNumber(cell)))) rows.shift(); // the headings
  if (!rows.length) throw new Error("There are no rows. Paste two columns of numbers and a column of labels.");
  if (rows.length > MOST_POINTS) throw new Error(`There are ${rows.length} rows, and the most is ${MOST_POINTS}.`);
  for (const { line, cells } of rows) {
    if (cells.length !== 3) throw new Error(`Line ${line} needs three cells, two numbers and a label, but has ${cells.length}.`);
    const wrong = cells.slice(0, 2).find((cell) => !Number.isFinite(toNumber(cell)));
    if (wrong !== undefined) throw new Error(`Line ${line} has “${wrong}” where a number should be.`);
  }
  for (const axis of [0, 1]) {
    const commas = rows.map(({ cells }) => cells[axis]).filter((cell) => cell.includes(","));
    if (commas.length && commas.every((cell) => /^-?[1-9]\d{0,2},\d{3}$/.test(cell)))
      throw new Error(`The comma in “${commas[0]}” may mark thousands or decimals. Write the numbers without commas.`);
  }

  const numeric = rows.every(({ cells }) => Number.isFinite(toNumber(cells[2])));
  const column = rows.map(({ cells }) => (numeric ? toNumber(cells[2]) : cells[2]));
  const labels = [...new Set(column)].sort((a, b) => (a < b ? -1 : 1));
  if (labels.length !== 2)
    throw new Error(`The third column needs two different labels, but has ${labels.length}: ${labels.slice(0, 5).join(", ")}.`);
  const raw = rows.map(({ cells }, i) => [toNumber(cells[0]), toNumber(cells[1]), column[i] === labels[1] ? 1 : -1]);
  const points = standardise ? standardised(raw) : raw;
  if (!points.flat().every((x) => Math.abs(x) <= LARGEST))
    throw new Error("Some numbers are above a million. Standardise the columns.");
  return { points, labels: labels.map(String) };
}
