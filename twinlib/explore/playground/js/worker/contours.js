// Tracing where a function is positive, and cutting the result along straight lines.

/** @import { Point } from "../maths/types.js" */
/** @typedef {Point[][]} Paths */

/** n by n points that cover a box and a little more, so that an outline closes out of sight. */
export class Grid {
  /**
   * @param {number[]} box Left, right, bottom and top.
   * @param {number} n
   */
  constructor([left, right, bottom, top], n) {
    this.n = n;
    const share = (/** @type {number} */ i) => (1.04 * i) / (n - 1) - 0.02;
    this.points = Array.from({ length: n * n }, (_, k) =>
      [left + share(k % n) * (right - left), bottom + share(Math.floor(k / n)) * (top - bottom)]);
  }

  /**
   * The closed outlines of the region where f > 0, each with the region on its left, by marching
   * squares. A border of squares round the grid, outside the region, closes those that reach it.
   * @param {number[]} f One value for each point.
   * @returns {Paths}
   */
  outlines(f) {
    const { n, points } = this;
    const side = n + 2;
    const index = new Int32Array(side * side).fill(-1); // of each node's point; −1 on the border
    const inside = new Uint8Array(side * side);
    f.forEach((value, k) => {
      const node = (Math.floor(k / n) + 1) * side + (k % n) + 1;
      index[node] = k;
      inside[node] = Number(value > 0);
    });

    // An edge is named by its inner and its outer node. In a square, walk round anticlockwise:
    // the outline runs from the edge where the walk leaves the region to the one where it returns.
    const next = new Map();
    const edge = (/** @type {number} */ inner, /** @type {number} */ outer) => inner * side * side + outer;
    for (let node = 0; node < side * (side - 1) - 1; node++) {
      const count = inside[node] + inside[node + 1] + inside[node + side + 1] + inside[node + side];
      if (count % 4 === 0) continue;
      const corner = (/** @type {number} */ c) => node + [0, 1, side + 1, side][c % 4];
      for (let c = 0; c < 4; c++) {
        if (!inside[corner(c)] || inside[corner(c + 1)]) continue;
        let back = c + 2;
        while (!inside[corner(back)]) back++;
        next.set(edge(corner(c), corner(c + 1)), edge(corner(back), corner(back - 1)));
      }
    }

    /** @param {number} name */
    const crossing = (name) => {
      const [a, b] = [index[Math.floor(name / (side * side))], index[name % (side * side)]];
      return b < 0 ? points[a] : between(points[a], points[b], f[a], f[b]);
    };
    const rings = [];
    for (const first of next.keys()) {
      const ring = [crossing(first)];
      for (let name = first; next.has(name); ) {
        const following = next.get(name);
        next.delete(name);
        ring.push(crossing((name = following)));
      }
      rings.push(ring);
    }
    return rings;
  }
}

/** Where a function is 0 between p and q, given its values there. @type {(p: Point, q: Point, fp: number, fq: number) => Point} */
const between = (p, q, fp, fq) => [0, 1].map((axis) => p[axis] + (fp / (fp - fq)) * (q[axis] - p[axis]));

/** The pieces of the lines on which the linear function g is not negative. @type {(lines: Paths, g: (x: Point) => number) => Paths} */
export function cutLines(lines, g) {
  /** @type {Paths} */
  const pieces = [];
  for (const line of lines) {
    const values = line.map(g);
    line.forEach((x, i) => {
      const [here, before] = [values[i] >= 0, values[i - 1] >= 0];
      if (here && !before) pieces.push([]);
      if (i && here !== before) pieces[pieces.length - 1].push(between(line[i - 1], x, values[i - 1], values[i]));
      if (here) pieces[pieces.length - 1].push(x);
    });
  }
  return pieces;
}

/** The same for closed outlines, which stay closed. @type {(rings: Paths, g: (x: Point) => number) => Paths} */
export const cutRings = (rings, g) =>
  rings.map((ring) => cutLines([ring], g).flat()).filter((ring) => ring.length).map((ring) => [...ring, ring[0]]);
