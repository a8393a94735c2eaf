"""The problem of `twinlib.solvers.interior` for a full kernel, by leaving most rows out.

W = F R^-1 is now wide, and each of its rows is dear to compute. But a row that ends up past the
margin has alpha = 0 and changes nothing. So solve with a few rows, add those that the answer leaves
short of the margin, and repeat. When none is left short, the answer is that of the whole problem.
"""

import numpy as np

from twinlib.solvers.interior import Solution, interior_point
from twinlib.solvers.linear import back_substitute, divide, ridge_factor

NEAR = 1.1  # a row with W zeta below this may yet be needed


def solve_wide(
    F: np.ndarray, R: np.ndarray, c: np.ndarray, tol: float, max_iter: int, verbose: bool
) -> Solution:
    """Minimise 1/2 zeta'zeta + sum(c max(0, 1 - F R^-1 zeta)) to a relative duality gap of tol."""
    m = len(F)
    W, known = np.empty_like(F), np.zeros(m, dtype=bool)

    def rows_of_W(rows: np.ndarray) -> np.ndarray:
        W[rows & ~known] = divide(F[rows & ~known], R)
        known[rows] = True
        return W[rows]

    # Four rough rounds guess which rows matter. They affect the time, not the answer.
    f, rows, n_iter = np.random.default_rng(0).random(m), np.zeros(m, dtype=bool), 0
    for _ in range(4):
        worst = np.argsort(np.where(rows, np.inf, f))[: m // 7]
        rows &= f < NEAR
        rows[worst] = True
        V = rows_of_W(rows)
        U = ridge_factor(V.T, 1e-9 * np.einsum("ij,ij->i", V, V))  # square, with U'U close to VV'
        rough = interior_point(U.T, c[rows], 0.01, max_iter, verbose)
        f = F @ back_substitute(R, back_substitute(U, rough.zeta) @ V)
        n_iter += rough.n_iter

    rows = f < max(NEAR, NEAR * f.min())
    while True:
        point = interior_point(rows_of_W(rows), c[rows], tol, max_iter, verbose)
        f = F @ back_substitute(R, point.zeta)
        n_iter += point.n_iter
        if not (f[~rows] < 1).any():
            alpha = np.zeros(m)
            alpha[rows] = point.alpha
            return point._replace(alpha=alpha, n_iter=n_iter)
        rows |= f < NEAR
