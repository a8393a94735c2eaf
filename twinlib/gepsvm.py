"""The generalised eigenvalue proximal SVM: two non-parallel planes from eigenvectors."""

import numpy as np
from scipy.linalg import eigh

from twinlib.kernels import Kernel
from twinlib.solvers.linear import back_substitute, divide, ridge_factor
from twinlib.twin import TwinMethod


class GEPSVM(TwinMethod):
    """Generalised eigenvalue proximal SVM (Mangasarian and Wild, 2006).

    With E = [A e], F = [B e], M = E'E + delta I and N = F'F, plane 1 is::

        min z'Mz / z'Nz,   that is, the eigenvector of  Nz = mu Mz  with the largest mu

    and plane 2 swaps E and F. A point goes to the class of the nearer plane. A kernel replaces X
    by K(X, landmarks). The time is O(m n^2 + n^3).

    Parameters
    ----------
    delta : float
        The Tikhonov weight, which keeps M positive definite. A larger delta cares more for being
        far from the other class, and less for being near one's own.
    class_weight : dict, "balanced" or None
        The quotient is all but blind to the weight of a whole class, so "balanced" changes little.
        A dict also divides the distance to each class's plane by that class's weight.
    kernel, gamma, n_landmarks, rule, degree, coef0, multi_class, random_state, verbose
        As in `TWSVM`.

    Attributes
    ----------
    coef_, intercept_, norms_, flat_, estimators_
        As in `TWSVM`. Each z = (w, b) has length 1, and its largest entry is positive.
    eigenvalues_ : array of shape (2,)
        mu for each plane, in the order of ``classes_``. The least quotient is 1 / mu.

    Examples
    --------
    >>> X, y = [[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1]
    >>> gepsvm = GEPSVM(delta=1).fit(X, y)
    >>> gepsvm.eigenvalues_.round(6), gepsvm.predict(X)
    (array([4., 4.]), array([ 1,  1, -1, -1]))
    """

    _flat_advice = "Try a kernel."
    linear_ranges = {"delta": (1e-5, 1e4)}
    kernel_ranges = {"delta": (1e-6, 1e1)}

    def __init__(
        self,
        delta: float = 1e-4,
        kernel: str | Kernel = "linear",
        gamma: float | str = "scale",
        n_landmarks: int | None = None,
        rule: str = "distance",
        *,
        degree: int = 3,
        coef0: float = 1.0,
        class_weight: dict | str | None = None,
        multi_class: str = "ovo",
        random_state: int | np.random.RandomState | None = None,
        verbose: bool = False,
    ) -> None:
        self.delta = delta
        self.kernel = kernel
        self.gamma = gamma
        self.n_landmarks = n_landmarks
        self.rule = rule
        self.degree = degree
        self.coef0 = coef0
        self.class_weight = class_weight
        self.multi_class = multi_class
        self.random_state = random_state
        self.verbose = verbose

    def _planes(
        self, E: np.ndarray, F: np.ndarray, sA: np.ndarray, sB: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        R1, R2 = ridge_factor(E, self.delta), ridge_factor(F, self.delta)
        mu1, z1 = top_eigenvector(R1, R2, self.delta)
        mu2, z2 = top_eigenvector(R2, R1, self.delta)
        self.eigenvalues_ = np.array([mu2, mu1])
        return z1, z2

    def _keep(self, z: np.ndarray) -> np.ndarray:
        """Fix the length and the sign, which an eigenvector leaves open."""
        z = z / np.linalg.norm(z, axis=1, keepdims=True)
        largest = np.abs(z).round(9).argmax(axis=1)  # rounded, so that noise breaks no tie
        return super()._keep(z * np.sign(z[[0, 1], largest])[:, None])

    def _distances(self, X: np.ndarray) -> np.ndarray:
        """Bring a heavier class's plane nearer, since its weight hardly moves the planes."""
        d = super()._distances(X)
        return d / self.class_weight_ if isinstance(self.class_weight, dict) else d


def top_eigenvector(R: np.ndarray, S: np.ndarray, delta: float) -> tuple[float, np.ndarray]:
    """Return the largest mu of Nz = mu Mz, and its z, where M = R'R and N = S'S - delta I.

    With v = Rz this is the ordinary symmetric problem (R^-T N R^-1) v = mu v.
    """
    last = len(R) - 1
    U, V = divide(S, R), divide(np.eye(len(R)), R)  # S R^-1 and R^-1
    mu, v = eigh(U.T @ U - delta * (V.T @ V), subset_by_index=[last, last], driver="evx")
    return float(mu[0]), back_substitute(R, v[:, 0])
