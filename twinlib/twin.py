"""What GEPSVM, TWSVM and LSTSVM share: one plane for each class, and the nearer plane wins."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from twinlib.exceptions import FlatPlaneWarning, warn
from twinlib.features import KernelMethod

FLAT = 1e-3  # a function that varies by less than this share of its size counts as constant


class TwinMethod(KernelMethod):
    """A subclass gives ``_planes``, which finds z1 and z2 from E = [A e] and F = [B e]."""

    rule: str
    _flat_advice = "Try a smaller C, or a kernel."

    def plane_values(self, X: ArrayLike) -> np.ndarray:
        """Return both functions on X, shape (m, 2); column i vanishes near ``classes_[i]``.

        So column 1 is the book's f1, and column 0 is its f2.
        """
        rows = self._checked(X)
        if len(self.classes_) > 2:
            raise ValueError(
                "plane_values needs two classes. With more, call it on the models in estimators_."
            )
        return self._values(rows)

    def _planes(
        self, E: np.ndarray, F: np.ndarray, sA: np.ndarray, sB: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return z1 and z2. Each row of E and F comes multiplied by the root of its weight."""
        raise NotImplementedError

    def _fit_binary(self, X: np.ndarray, y: np.ndarray, s: np.ndarray) -> None:
        chosen = self._choose_landmarks(X, s)
        A, B = np.flatnonzero(y * s > 0), np.flatnonzero(y * s < 0)
        E, F = self._augmented(X, A), self._augmented(X, B)
        rootA, rootB = np.sqrt(s[A]), np.sqrt(s[B])
        if (s != 1).any():
            E *= rootA[:, None]
            F *= rootB[:, None]

        self._report("Solving for the two planes")
        if E.shape[1] > 2 * (len(A) + len(B)):
            # Far more columns than rows. The planes lie in the span of the rows, so work there.
            basis = np.linalg.qr(np.vstack([E, F]).T)[0]
            z1, z2 = (basis @ z for z in self._planes(E @ basis, F @ basis, s[A], s[B]))
        else:
            z1, z2 = self._planes(E, F, s[A], s[B])
        z2, z1 = self._keep(np.array([z2, z1]))  # in the order of classes_: class -1 first

        # Judge flatness by f on the training rows. The size of w would depend on the units.
        values = [np.concatenate([E @ z / rootA, F @ z / rootB]) for z in (z2, z1)]
        self.flat_ = np.array([np.ptp(f) <= FLAT * np.abs(f).max() for f in values])
        self.class_totals_ = np.array([s[B].sum(), s[A].sum()])  # to decide if both are flat
        if self.kernel == "linear":
            self.norms_ = np.linalg.norm(self.coef_, axis=1)
        else:  # in feature space ||w||^2 = v'Kv, and Kv is f - b on the landmarks
            f = np.empty((2, len(X)))
            f[:, np.append(A, B)] = values
            Kv = f[:, chosen] - self.intercept_[:, None]
            self.norms_ = np.sqrt(np.maximum((self.dual_coef_ * Kv).sum(axis=1), 0))

    def _distances(self, X: np.ndarray) -> np.ndarray:
        """Return |f| / ||w|| for both planes, or |f| under the raw rule."""
        d = np.abs(self._values(X))
        if self.rule == "distance":
            d /= np.where(self.flat_ | (self.norms_ == 0), 1, self.norms_)
        return d

    def _binary_scores(self, X: np.ndarray) -> np.ndarray:
        if self.flat_.all():
            return np.full(len(X), 1.0 if self.class_totals_[1] >= self.class_totals_[0] else -1.0)
        d2, d1 = self._distances(X).T
        if self.flat_.any() and self.rule == "distance":
            # A flat plane is infinitely far away. Rank the rows by their distance to the other.
            return 1 / (1 + d1) if self.flat_[0] else -1 / (1 + d2)
        return d2 - d1

    def _review(self, models: list[Self]) -> None:
        troubled = sum(model.flat_.any() for model in models)
        if not troubled:
            return
        if len(models) > 1:
            what = f"{troubled} of the {len(models)} binary models have a flat plane (w = 0)."
        elif self.flat_.all():
            what = "Both planes are flat (w = 0), so every point goes to the larger class."
        else:
            label = self.classes_[self.flat_].tolist()[0]
            what = f"The plane of class {label!r} is flat (w = 0), so " + (
                "that class is never predicted."
                if self.rule == "distance"
                else "the other plane decides alone."
            )
        warn(f"{what} {self._flat_advice}", FlatPlaneWarning)
