"""A classifier on a feature map: what SVM, PSVM and the twin methods share."""

from functools import cached_property
from typing import Self

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from twinlib.base import Ranges
from twinlib.exceptions import warn
from twinlib.feature_map import USE_LESS, FeatureMap
from twinlib.kernels import gamma_range
from twinlib.multiclass import BinaryMethod

__all__ = ["USE_LESS", "KernelMethod"]


class KernelMethod(FeatureMap, BinaryMethod):
    """A subclass gives ``_fit_binary``, and gets full and reduced kernels."""

    linear_ranges: Ranges = {}
    kernel_ranges: Ranges = {}
    _rounding = 0.0  # the share of the objective that a direct solver may have lost to rounding

    def search_ranges(self, X: np.ndarray) -> Ranges:
        """Return ``linear_ranges``, or ``kernel_ranges`` and a range for gamma that suits X."""
        if self.kernel == "linear":
            return dict(self.linear_ranges)
        tunable = not callable(self.kernel) and "gamma" in self.get_params()
        return ({"gamma": gamma_range(X)} if tunable else {}) | self.kernel_ranges

    # A binary model has its own coef_ and intercept_, which hide these two.
    @cached_property
    def coef_(self) -> np.ndarray:  # type: ignore[override]
        """With several classes, the rows of every binary model's ``coef_``, in their order."""
        return self._stacked("coef_")

    @cached_property
    def intercept_(self) -> np.ndarray:  # type: ignore[override]
        """With several classes, every binary model's ``intercept_``, in their order."""
        return self._stacked("intercept_")

    def _stacked(self, name: str) -> np.ndarray:
        if not hasattr(self, "estimators_"):
            raise AttributeError(f"This model has no {name}: it is not fitted, or not linear.")
        return np.concatenate([getattr(model, name) for model in self.estimators_])

    def _fit(self, X: np.ndarray, labels: np.ndarray, s: np.ndarray) -> None:
        self._choose_kernel(X, s)  # on all the rows, so that the binary models share one gamma
        super()._fit(X, labels, s)

    def _binary_scores(self, X: np.ndarray) -> np.ndarray:
        return self._values(X)[:, 0]

    def _review(self, models: list[Self]) -> None:
        lost = np.max([model._rounding for model in models])
        if not lost <= 1e-4:
            warn(
                f"Double precision cannot hold this problem: {type(self).__name__}'s objective "
                f"has a relative error of about {lost:.0e}. Centre and scale the features, "
                "lower the kernel's degree, or regularise more.",
                ConvergenceWarning,
            )
