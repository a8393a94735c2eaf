// Kernels, and the step from a linear method to its kernel form: replace the row x by K(x, X).

import { dot, rowSpace, vector } from "./algebra.js";

/** @import { Matrix, Vector } from "./algebra.js" */
/** @import { Point, Settings } from "./types.js" */

/**
 * The function that takes x to the row [x 1], or [K(x, landmarks) 1]. It reuses one array.
 * @type {(landmarks: Point[], settings: Settings) => (x: Point) => Vector}
 */
export function augmenter(landmarks, { kernel, gamma, degree }) {
  const n = kernel === "linear" ? 2 : landmarks.length;
  const row = new Float64Array(n + 1).fill(1);
  const [t1, t2] = [0, 1].map((axis) => Float64Array.from(landmarks, (t) => t[axis]));
  return ([x1, x2]) => {
    if (kernel === "linear") {
      row[0] = x1;
      row[1] = x2;
    } else if (kernel === "rbf") {
      for (let j = 0; j < n; j++) {
        const exponent = gamma * ((x1 - t1[j]) ** 2 + (x2 - t2[j]) ** 2);
        row[j] = exponent < 100 ? Math.exp(-exponent) : 0; // products that underflow are slow
      }
    } else {
      for (let j = 0; j < n; j++) {
        const base = gamma * (x1 * t1[j] + x2 * t2[j]) + 1;
        row[j] = base;
        for (let power = 1; power < degree; power++) row[j] *= base;
      }
    }
    return row;
  };
}

/**
 * Describe the functions f = w'x + b, or f = K(x, landmarks) v + b, whose coefficients are given.
 * @param {Vector[]} coefficients z = (w, b) or (v, b) of each function.
 * @param {Point[]} landmarks
 * @param {Point[]} points The training points.
 * @param {Settings} settings
 */
export function functions(coefficients, landmarks, points, settings) {
  const augment = augmenter(landmarks, settings);
  const linear = settings.kernel === "linear";
  /** @param {Point} x */
  const values = (x) => {
    const row = augment(x);
    return coefficients.map((z) => dot(z, row));
  };
  // In feature space ||w||^2 = v'Kv, and Kv is f - b on the landmarks.
  const onLandmarks = linear ? [] : landmarks.map(values);
  const norms = coefficients.map((z, i) => {
    const Kv = linear ? z.slice(0, 2) : vector(z.length - 1, (j) => onLandmarks[j][i] - z[z.length - 1]);
    return Math.sqrt(Math.max(dot(Kv, z), 0));
  });
  // Flatness is judged by f on the training points. The size of w would depend on the units.
  const onPoints = points.map(values);
  const flat = coefficients.map((_, i) => {
    const f = onPoints.map((both) => both[i]);
    const [low, high] = [Math.min(...f), Math.max(...f)];
    return high - low <= Math.max(1e-3 * Math.max(high, -low), 1e-12);
  });
  return { values, norms, flat, planes: linear ? coefficients.map((z) => [...z]) : [] };
}

/**
 * Z = [X e] or [K(X, X) e], in as few coordinates as its rows need. Every z below lies in the span
 * of those rows, so nothing is lost.
 * @param {Point[]} points
 * @param {Settings} settings
 * @returns {{Z: Matrix, describe: (...z: Vector[]) => ReturnType<typeof functions>}}
 */
export function features(points, settings) {
  const augment = augmenter(points, settings);
  const { rows, restore } = rowSpace(points.map((x) => augment(x).slice()));
  return { Z: rows, describe: (...z) => functions(z.map(restore), points, points, settings) };
}
