"""Positive definite linear systems, solved through their triangular factors."""

from collections.abc import Callable

import numpy as np
from scipy.linalg import LinAlgError, cho_solve, cholesky, qr, solve_triangular


def factor(
    gram: np.ndarray, ridge: float | np.ndarray, root: Callable[[], np.ndarray]
) -> np.ndarray:
    """Return the upper triangular R with R'R = gram + ridge I, where gram = root()' root().

    Cholesky's method is fast, but it starts from a product that has squared the condition number.
    When a pivot shows that twelve of the sixteen digits have cancelled, R comes instead from the QR
    factorisation of ``root()`` stacked on sqrt(ridge) I, which squares nothing.
    ``gram`` is overwritten.
    """
    diagonal = gram.diagonal() + ridge
    np.fill_diagonal(gram, diagonal)
    try:
        R = cholesky(gram.T, lower=True, overwrite_a=True, check_finite=False).T
        if (R.diagonal() ** 2 > 1e-12 * diagonal).all():
            return R
    except LinAlgError:
        pass
    stacked = np.vstack([root(), np.sqrt(ridge) * np.eye(len(gram))])
    R = qr(stacked, mode="raw", overwrite_a=True)[1]
    if not np.any(ridge) and (R.diagonal() ** 2 <= 1e-24 * diagonal).any():
        raise ValueError(
            "Without a ridge the system is singular: a class has too few distinct rows, the "
            "columns are dependent, or there is a kernel. Use a positive epsilon (GEPSVM: delta)."
        )
    return R


def ridge_factor(E: np.ndarray, ridge: float | np.ndarray) -> np.ndarray:
    """Return the upper triangular R with R'R = E'E + ridge I."""
    return factor(E.T @ E, ridge, lambda: E)


def solve(R: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Solve R'R x = b."""
    return cho_solve((R.T, True), b, check_finite=False)


def back_substitute(R: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Solve R x = b for an upper triangular R."""
    return solve_triangular(R, b, check_finite=False)


def divide(F: np.ndarray, R: np.ndarray) -> np.ndarray:
    """Return F R^-1 for an upper triangular R."""
    if len(F) > 100 * len(R):  # one product with a small triangle is faster than many substitutions
        return F @ back_substitute(R, np.eye(len(R)))
    return solve_triangular(R.T, F.T, lower=True, check_finite=False).T


def ridge_solve(E: np.ndarray, ridge: float, b: np.ndarray) -> np.ndarray:
    """Solve (E'E + ridge I) x = b, in the smaller of E's two dimensions.

    For a wide E, the Sherman-Morrison-Woodbury identity gives
    (E'E + ridge I)^-1 = (I - E' (EE' + ridge I)^-1 E) / ridge.

    >>> ridge_solve(np.array([[1.0, 1.0]]), 1.0, np.array([3.0, 0.0]))
    array([ 2., -1.])
    """
    if len(E) >= E.shape[1] or ridge == 0:
        return solve(ridge_factor(E, ridge), b)
    return (b - E.T @ solve(ridge_factor(E.T, ridge), E @ b)) / ridge
