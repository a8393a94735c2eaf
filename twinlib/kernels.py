"""Kernel matrices."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

Kernel = Callable[[np.ndarray, np.ndarray], np.ndarray]


def kernel_matrix(
    X: ArrayLike,
    T: ArrayLike,
    kernel: str | Kernel = "rbf",
    gamma: float = 1.0,
    degree: int = 3,
    coef0: float = 1.0,
) -> np.ndarray:
    """Return K(X, T), whose entry (i, j) is the kernel of row i of X and row j of T.

    ``"linear"`` is x't, ``"poly"`` is (gamma x't + coef0)^degree and ``"rbf"`` is
    exp(-gamma ||x - t||^2). A callable takes X and T and returns the whole matrix.

    >>> kernel_matrix([[1, 2]], [[1, 0], [0, 1]], "poly", degree=2)
    array([[4., 9.]])
    """
    X, T = np.asarray(X, dtype=float), np.asarray(T, dtype=float)
    if callable(kernel):
        K = np.array(kernel(X, T), dtype=float)
        if K.shape != (len(X), len(T)):
            raise ValueError(
                f"The kernel must return a matrix of shape {(len(X), len(T))}, not {K.shape}."
            )
    elif kernel == "linear":
        K = X @ T.T
    elif kernel == "poly":
        K = (gamma * (X @ T.T) + coef0) ** degree
    elif kernel == "rbf":
        centre = T.mean(axis=0)  # distances stay the same, and far from 0 they keep their digits
        return rbf(X - centre, T - centre, gamma)
    else:
        raise ValueError(f"kernel must be 'linear', 'poly', 'rbf' or a callable, not {kernel!r}.")
    if not np.isfinite(K).all():
        raise ValueError(
            "The kernel gave NaN or infinity. Scale the features, or check the kernel."
        )
    return K


def rbf(X: np.ndarray, T: np.ndarray, gamma: float) -> np.ndarray:
    """Return exp(-gamma ||x - t||^2) for centred rows, in their own precision."""
    K = X @ T.T  # ||x - t||^2 = x'x - 2 x't + t't: one matrix product does nearly all the work
    K *= 2 * gamma
    K -= gamma * np.einsum("ij,ij->i", X, X)[:, None]
    K -= gamma * np.einsum("ij,ij->i", T, T)
    np.clip(K, np.log(np.finfo(K.dtype).tiny) / 4, 0, out=K)  # products that underflow are slow
    return np.exp(K, out=K)


def resolve_gamma(gamma: float | str, X: np.ndarray) -> float:
    """Turn ``"scale"`` into 1 / (n var X) and ``"auto"`` into 1 / n, as scikit-learn does."""
    if gamma == "scale":
        variance = X.var() if X.min() < X.max() else 0  # that of a constant is rounding error
        return 1 / float(X.shape[1] * variance or 1)
    return 1 / X.shape[1] if gamma == "auto" else float(gamma)


def gamma_range(X: np.ndarray) -> tuple[float, float]:
    """Return the gammas for an RBF bump much wider, and much narrower, than the cloud of rows."""
    spread = float(np.var(X, axis=0).sum()) or 1.0
    return 0.02 / spread, 50 / spread


def check_gram(K: np.ndarray) -> None:
    """Refuse a Gram matrix that no inner product could give."""
    noise = 1e-6 * np.abs(K).max()
    if np.abs(K - K.T).max() > noise:
        raise ValueError("The kernel is not symmetric: K(x, t) differs from K(t, x).")
    smallest = np.linalg.eigvalsh(K)[0]
    if smallest < -noise * np.sqrt(len(K)):
        raise ValueError(
            f"The kernel is indefinite: its Gram matrix has the eigenvalue {smallest:.3g}. "
            "A kernel must be positive semidefinite."
        )
