"""The last digits of an SVM's multipliers, which LIBSVM is slow to find.

LIBSVM keeps its kernel in single precision and moves two multipliers at a time. When more rows lie
on the margin than there are dimensions, it reaches three digits at once and then needs millions of
steps for the next three. The interior-point method takes over from there, in double precision.
"""

import numpy as np
from scipy.linalg import lapack

from twinlib.solvers.screening import solve_hinge, solve_merged

ROUGH = 1e-3  # the tolerance that LIBSVM reaches quickly, and SVC's default
MAX_SIDE = 3000  # the largest square matrix that is worth factorising for the last digits


def coordinates(K: np.ndarray) -> np.ndarray:
    """Return an X with XX' = K and as few columns as K's rank, by Cholesky's method with pivots."""
    R, pivots, rank, _ = lapack.dpstrf(K.T, overwrite_a=True)
    return np.triu(R[:rank]).T[np.argsort(pivots)]


def polish(
    X: np.ndarray, y: np.ndarray, c: np.ndarray, alpha: np.ndarray, margins: np.ndarray, tol: float
) -> tuple[np.ndarray, int]:
    """Improve a rough alpha, under which the rows have y f = margins. Return it and the steps."""
    # The solver penalises every coefficient, and the SVM spares b. A constant column as large as
    # this needs so small a coefficient that its penalty, and with it y'alpha, all but vanishes.
    W = y[:, None] * np.column_stack([X, np.full(len(X), np.sqrt(1e9 / alpha.sum()))])
    point = solve_merged(W, c, np.abs(margins - 1) < 0.05, margins < 1, tol / 1000, 100, False, 0)
    if point.gap > tol:  # a row that seemed far from the margin was not
        point = solve_hinge(W, c, tol / 1000, 100)
    return point.alpha, point.n_iter
