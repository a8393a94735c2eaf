// The teaching sets of twinlib.datasets and the kSVM chapter's wave, with a size and a noise of the reader's choosing.

/** @import { Point } from "./maths/types.js" */

/**
 * A sample of a set. Links hold only this, so the points that it gives must never change.
 * @typedef {object} Source
 * @property {string} name
 * @property {number} size
 * @property {number} noise Multiplies the noise of the book's recipe.
 * @property {number} seed
 */

/**
 * @callback Recipe
 * @param {number} y
 * @param {() => number} uniform On (0, 1).
 * @returns {number[]} x₁ and x₂ without noise.
 */

/** @type {(end: number) => Recipe} */
const cross = (end) => (y, uniform) => {
  const t = (end + 1) * uniform() - 1;
  return [t, y * t];
};

/** @type {Recipe} */
const clouds = (y) => [2 * y, 0];

/** @type {Recipe} */
const moons = (y, uniform) => {
  const t = Math.PI * uniform();
  return [y * (Math.cos(t) - 0.5), y * (Math.sin(t) - 0.25)];
};

/** @type {Recipe} */
const rings = (y, uniform) => {
  const [t, radius] = [2 * Math.PI * uniform(), y > 0 ? 1 : 2];
  return [radius * Math.cos(t), radius * Math.sin(t)];
};

/** @type {Recipe} */
const board = (y, uniform) => {
  const column = Math.floor(4 * uniform());
  const row = 2 * Math.floor(2 * uniform()) + ((column + Number(y < 0)) % 2);
  return [column + uniform(), row + uniform()];
};

/** @type {Recipe} */
const wave = (y, uniform) => {
  const [x1, x2] = [uniform(), uniform()].map((u) => 1.92 * u - 0.96);
  return y * (x2 - 0.45 * Math.sin(4.5 * x1)) > 0 ? [x1, x2] : [-x1, -x2]; // the sine is odd
};

/** @type {Record<string, {title: string, recipe: Recipe, deviation: number}>} */
export const SETS = {
  easy: { title: "clouds", recipe: clouds, deviation: 1 },
  off_centre_cross: { title: "lines", recipe: cross(3), deviation: 0.05 },
  moons: { title: "moons", recipe: moons, deviation: 0.15 },
  rings: { title: "rings", recipe: rings, deviation: 0.15 },
  xor: { title: "XOR", recipe: (y, uniform) => (uniform() < 0.5 ? [1, y] : [-1, -y]), deviation: 0.3 },
  checkerboard: { title: "board", recipe: board, deviation: 0 },
  wave: { title: "wave", recipe: wave, deviation: 0 },
  cross: { title: "cross", recipe: cross(1), deviation: 0.05 },
  spoiled_cross: { title: "spoiled", recipe: cross(1), deviation: 0.05 },
  outliers: { title: "outliers", recipe: clouds, deviation: 1 },
  far: { title: "far", recipe: clouds, deviation: 1 },
  imbalance: { title: "rare", recipe: (y) => [y, 0], deviation: 1 },
};

/** Lehmer's generator, from a seed that is first scattered. @param {number} seed */
function generator(seed) {
  let state = (Math.imul(seed + 1, 0x9e3779b1) >>> 2) + 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/**
 * Draw a sample. A larger one begins with the smaller, and more noise moves the same points further.
 * @param {Source} source
 * @param {boolean} [clean] Leave out the misplaced points, as a test set should.
 * @returns {Point[]}
 */
export function sample({ name, size, noise, seed }, clean = false) {
  const { recipe, deviation } = SETS[name];
  const uniform = generator(seed);
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const spread = deviation ? deviation * noise : 0.1 * Math.max(noise - 1, 0); // the book's board and wave have none
  const period = name === "imbalance" ? 20 : 2;
  return Array.from({ length: size }, (_, i) => {
    const y = i % period ? -1 : 1;
    let [x1, x2] = recipe(y, uniform).map((x) => x + spread * normal());
    const misplaced = !clean && y > 0 && i < size / 2;
    if (name === "far" && i % 10 === 0) x1 += 30;
    if (name === "outliers" && misplaced && i < 10) x1 -= 22;
    if (name === "spoiled_cross" && misplaced && i < 4) [x1, x2] = i ? [-8, 8] : [8, -8];
    return [Number(x1.toFixed(3)), Number(x2.toFixed(3)), y];
  });
}

/** New points from the same set. @param {Source} source */
export const testSet = (source) => sample({ ...source, size: 1000, seed: -1 }, true);
