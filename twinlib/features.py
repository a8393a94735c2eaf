"""The one step from a linear method to its kernel form: replace the row x by K(x, landmarks)."""

import numpy as np
from sklearn.utils import check_random_state

from twinlib.base import Ranges
from twinlib.kernels import Kernel, check_gram, gamma_range, kernel_matrix, resolve_gamma
from twinlib.limits import blocks, check_size
from twinlib.multiclass import BinaryMethod

USE_LESS = "Set n_landmarks (a few hundred) for a reduced kernel, or use KSVM."


class KernelMethod(BinaryMethod):
    """A method whose functions are f(x) = w'x + b or f(x) = K(x, landmarks) v + b.

    Each function is one row of ``intercept_`` and of ``coef_`` (w) or ``dual_coef_`` (v).
    """

    kernel: str | Kernel
    gamma: float | str
    degree: int
    coef0: float
    n_landmarks: int | None
    random_state: int | np.random.RandomState | None

    linear_ranges: Ranges = {}
    kernel_ranges: Ranges = {}

    def search_ranges(self, X: np.ndarray) -> Ranges:
        """Return ``linear_ranges``, or ``kernel_ranges`` and a range for gamma that suits X."""
        if self.kernel == "linear":
            return dict(self.linear_ranges)
        return ({} if callable(self.kernel) else {"gamma": gamma_range(X)}) | self.kernel_ranges

    def _fit(self, X: np.ndarray, labels: np.ndarray, s: np.ndarray) -> None:
        # gamma is fixed here, on all the rows, so that the binary models share it.
        self.gamma_ = resolve_gamma(self.gamma, X[s > 0]) if self.kernel in ("poly", "rbf") else 1.0
        if callable(self.kernel) or (self.kernel == "poly" and self.coef0 < 0):
            sample = X[:: 1 + len(X) // 1000]  # only these kernels can be indefinite
            check_gram(self._K(sample, sample))
        super()._fit(X, labels, s)

    def _K(self, X: np.ndarray, T: np.ndarray) -> np.ndarray:
        return kernel_matrix(X, T, self.kernel, self.gamma_, self.degree, self.coef0)

    def _choose_landmarks(self, X: np.ndarray, s: np.ndarray) -> np.ndarray:
        """Take all the rows for a full kernel and a random few for a reduced one, and say which."""
        if self.kernel == "linear":
            side = min(X.shape)
            check_size(side, side, "The linear system", "Use fewer rows or fewer features.")
            return np.arange(0)
        rows = np.flatnonzero(s)
        if self.n_landmarks is not None and self.n_landmarks < len(rows):
            rng = check_random_state(self.random_state)
            rows = np.sort(rng.choice(rows, self.n_landmarks, replace=False))
        check_size(len(X), len(rows), "The kernel matrix", USE_LESS)
        self.landmarks_ = X[rows]
        return rows

    def _augmented(self, X: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Return [X e], or [K(X, landmarks) e], for the given rows of X."""
        linear = self.kernel == "linear"
        Z = np.empty((len(rows), (X.shape[1] if linear else len(self.landmarks_)) + 1))
        self._report(f"Building a matrix of {len(Z):,} rows and {Z.shape[1]:,} columns")
        for block in blocks(len(Z), max(Z.shape[1], X.shape[1])):
            part = X.take(rows[block], axis=0)
            Z[block, :-1] = part if linear else self._K(part, self.landmarks_)
            Z[block, -1] = 1
        return Z

    def _keep(self, z: np.ndarray) -> np.ndarray:
        """Store and return z, whose rows are the functions' coefficients (w, b) or (v, b)."""
        self.intercept_ = z[:, -1].copy()
        if self.kernel == "linear":
            self.coef_ = z[:, :-1].copy()
        else:
            self.dual_coef_ = z[:, :-1].copy()
        return z

    def _values(self, X: np.ndarray) -> np.ndarray:
        """Evaluate each function on X, holding one block of the kernel matrix at a time."""
        if self.kernel == "linear":
            return X @ self.coef_.T + self.intercept_
        f = np.empty((len(X), len(self.intercept_)))
        for block in blocks(len(X), max(self.landmarks_.shape)):
            f[block] = self._K(X[block], self.landmarks_) @ self.dual_coef_.T + self.intercept_
        return f

    def _binary_scores(self, X: np.ndarray) -> np.ndarray:
        return self._values(X)[:, 0]
