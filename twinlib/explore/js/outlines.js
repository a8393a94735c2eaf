// The outlines of lines and markers, in the language of an SVG path.

/** @import { Point } from "./scene.js" */

/**
 * The n corners of a polygon, turned by a fraction of a circle. Several radii make a star.
 * @type {(n: number, turn: number, ...radii: number[]) => Point[]}
 */
const polygon = (n, turn, ...radii) =>
  Array.from({ length: n }, (_, i) => {
    const angle = 2 * Math.PI * (i / n + turn);
    const r = radii[i % radii.length];
    return [r * Math.sin(angle), -r * Math.cos(angle)];
  });

const ARM = [[1.3, -0.4], [1.3, 0.4], [0.4, 0.4]];
const QUARTER_TURNS = [[1, 0], [0, 1], [-1, 0], [0, -1]];
const PLUS = QUARTER_TURNS.flatMap(([c, s]) => ARM.map(([x, y]) => [c * x - s * y, s * x + c * y]));

/** @type {Record<string, Point[]>} */
const SHAPES = {
  square: polygon(4, 1 / 8, 1.27),
  triangle: polygon(3, 0, 1.4),
  diamond: polygon(4, 0, 1.35),
  down: polygon(3, 1 / 2, 1.4),
  plus: PLUS,
  cross: PLUS.map(([x, y]) => [0.71 * (x - y), 0.71 * (x + y)]),
  star: polygon(10, 0, 1.55, 0.7),
};

/** @param {Point[]} path */
export const trace = (path) =>
  "M" + path.map(([x, y]) => `${x.toFixed(1)},${y.toFixed(1)}`).join("L");

/**
 * @param {string} shape
 * @param {Point} centre
 * @param {number} radius
 */
export function marker(shape, [x, y], radius) {
  // Round once: two arcs make a circle only if their chord is exactly twice their radius.
  const r = Number(radius.toFixed(2));
  if (shape !== "circle") return trace(SHAPES[shape].map(([a, b]) => [x + r * a, y + r * b])) + "Z";
  const arc = `a${r},${r} 0 1 0 `;
  return `${trace([[x - r, y]])}${arc}${2 * r},0${arc}${-2 * r},0`;
}
