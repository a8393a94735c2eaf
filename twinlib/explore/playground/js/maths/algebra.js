// Dense linear algebra. A matrix is a list of its rows.

/** @typedef {Float64Array} Vector */
/** @typedef {Vector[]} Matrix */

/** @type {(n: number, entry: (i: number) => number) => Vector} */
export function vector(n, entry) {
  const x = new Float64Array(n);
  for (let i = 0; i < n; i++) x[i] = entry(i);
  return x;
}

/**
 * Most of a fit's time is spent here. Four separate sums let the processor work on all at once.
 * @type {(a: Vector, b: Vector, from?: number, to?: number) => number}
 */
export function dot(a, b, from = 0, to = a.length) {
  let s0 = 0, s1 = 0, s2 = 0, s3 = 0, i = from;
  for (; i + 3 < to; i += 4) {
    s0 += a[i] * b[i];
    s1 += a[i + 1] * b[i + 1];
    s2 += a[i + 2] * b[i + 2];
    s3 += a[i + 3] * b[i + 3];
  }
  for (; i < to; i++) s0 += a[i] * b[i];
  return s0 + s1 + s2 + s3;
}

/** Add t b to a, in place. @type {(a: Vector, t: number, b: Vector, from?: number) => void} */
export function addMultiple(a, t, b, from = 0) {
  for (let i = from; i < a.length; i++) a[i] += t * b[i];
}

/** @type {(x: Vector) => number} */
export const sum = (x) => x.reduce((total, entry) => total + entry, 0);

/** @type {(x: Vector) => number} */
export const argmax = (x) => x.reduce((best, entry, i) => (entry > x[best] ? i : best), 0);

/** Ax. @type {(A: Matrix, x: Vector) => Vector} */
export const times = (A, x) => vector(A.length, (i) => dot(A[i], x));

/** @type {(A: Matrix) => Matrix} */
export const transpose = (A) => Array.from(A[0], (_, j) => vector(A.length, (i) => A[i][j]));

/** AA'. @type {(A: Matrix) => Matrix} */
export function gram(A) {
  const G = A.map(() => new Float64Array(A.length));
  for (let i = 0; i < A.length; i++) {
    for (let j = 0; j <= i; j++) G[i][j] = G[j][i] = dot(A[i], A[j]);
  }
  return G;
}

/**
 * The upper triangular R with R'R = G + diag(ridge), by Cholesky's method. A pivot that rounding
 * has wiped out becomes infinite, which leaves its unknown at 0.
 * @type {(G: Matrix, ridge: Vector) => Matrix}
 */
export function cholesky(G, ridge) {
  const L = G.map((row) => new Float64Array(row.length));
  for (let i = 0; i < G.length; i++) {
    const row = L[i];
    for (let j = 0; j < i; j++) row[j] = (G[i][j] - dot(row, L[j], 0, j)) / L[j][j];
    const pivot = G[i][i] + ridge[i] - dot(row, row, 0, i);
    row[i] = pivot > 1e-15 * G[i][i] ? Math.sqrt(pivot) : Infinity;
  }
  return transpose(L);
}

/**
 * The upper triangular R with R'R = E'E + ridge I. Rotating each row of E into sqrt(ridge) I
 * avoids the product E'E, which would square the condition number.
 * @type {(E: Matrix, ridge: number) => Matrix}
 */
export function ridgeFactor(E, ridge) {
  const n = E[0].length;
  const R = Array.from(E[0], (_, i) => vector(n, (j) => (i === j ? Math.sqrt(ridge) : 0)));
  for (const row of E.map((original) => original.slice())) {
    for (let i = 0; i < n; i++) {
      if (row[i] === 0) continue;
      const upper = R[i];
      const length = Math.sqrt(upper[i] ** 2 + row[i] ** 2);
      const cos = upper[i] / length;
      const sin = row[i] / length;
      for (let j = i; j < n; j++) {
        const above = upper[j];
        upper[j] = cos * above + sin * row[j];
        row[j] = cos * row[j] - sin * above;
      }
    }
  }
  return R;
}

/** Solve R'x = b. @type {(R: Matrix, b: Vector) => Vector} */
export function forward(R, b) {
  const x = b.slice();
  for (let i = 0; i < x.length; i++) {
    x[i] /= R[i][i];
    addMultiple(x, -x[i], R[i], i + 1);
  }
  return x;
}

/** Solve Rx = b. @type {(R: Matrix, b: Vector) => Vector} */
export function backward(R, b) {
  const x = b.slice();
  for (let i = x.length - 1; i >= 0; i--) x[i] = (x[i] - dot(x, R[i], i + 1)) / R[i][i];
  return x;
}

/**
 * The z that minimises ||Zz - y||^2 + ridge z'z. With y as one more column of Z, the last column
 * of the triangular factor is the right-hand side.
 * @type {(Z: Matrix, y: number[], ridge: number) => Vector}
 */
export function ridgeRegression(Z, y, ridge) {
  const n = Z[0].length;
  const R = ridgeFactor(Z.map((row, i) => vector(n + 1, (j) => (j < n ? row[j] : y[i]))), ridge);
  return backward(R, vector(n, (i) => R[i][n]));
}

/**
 * Turn the axes, by Householder reflections, so that the rows of Z need as few coordinates as
 * possible. A kernel matrix of points in a plane needs far fewer than it has columns.
 * @param {Matrix} Z
 * @returns {{rows: Matrix, restore: (u: Vector) => Vector}} The rows in the new coordinates, and
 *   the way back: Z restore(u) = rows u, and restore(u) is as long as u.
 */
export function rowSpace(Z) {
  const n = Z[0].length;
  const rows = Z.map((row) => row.slice());
  const left = vector(rows.length, (i) => dot(rows[i], rows[i]));
  const noise = 1e-26 * Math.max(...left);
  /** @type {Matrix} */
  const mirrors = [];
  for (let k = 0; k < n && Math.max(...left) > noise; k++) {
    const pivot = argmax(left);
    const h = rows[pivot].slice().fill(0, 0, k);
    h[k] += (h[k] < 0 ? -1 : 1) * Math.sqrt(left[pivot]);
    const scale = Math.sqrt(2 / dot(h, h));
    const mirror = h.map((entry) => scale * entry);
    mirrors.push(mirror);
    rows.forEach((row, i) => {
      if (left[i] === 0) return;
      addMultiple(row, -dot(row, mirror, k), mirror, k);
      if (i === pivot) row.fill(0, k + 1);
      left[i] = dot(row, row, k + 1);
    });
  }
  return {
    rows: rows.map((row) => row.slice(0, mirrors.length)),
    restore(u) {
      const z = vector(n, (j) => u[j] ?? 0);
      for (const mirror of mirrors.toReversed()) addMultiple(z, -dot(z, mirror), mirror);
      return z;
    },
  };
}
