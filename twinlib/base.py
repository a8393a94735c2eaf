"""What makes a method a scikit-learn classifier: checked input, weights and labels."""

from copy import copy
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from twinlib.checks import RULES, check_parameters, check_scale, check_weights, plain_labels

Ranges = dict[str, tuple[float, float]]


class Classifier(ClassifierMixin, BaseEstimator):
    """A subclass gives ``_fit`` and ``_scores``, which see only clean arrays."""

    _rules = RULES
    class_weight: dict | str | None

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Fit the model to dense X of shape (m, n) and any labels y of shape (m,).

        A row of weight 2 counts twice in the objective, and a row of weight 0 is left out. Unlike
        a repeated row, a heavier one does not move ``gamma="scale"``, landmarks or cells.
        A fit that fails or is interrupted leaves the model as it was.
        """
        check_parameters(self.get_params(deep=False), self._rules)
        model = self._blank()  # fit a copy, and take over its results only at the end
        rows, y = validate_data(model, X, plain_labels(y), dtype=np.float64, order="C")
        check_classification_targets(y)
        model.classes_, model.class_weight_, labels, s = check_weights(
            np.asarray(y), sample_weight, self.class_weight
        )
        check_scale(rows)
        model._fit(rows, labels, s)
        self.__dict__ = model.__dict__
        return self

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """Score each row.

        With two classes the shape is (m,), and a positive score means ``classes_[1]``. With more
        it is (m, number of classes), and the largest score wins.
        """
        return self._scores(self._checked(X))

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return each row's label. Between two classes, a tie goes to ``classes_[1]``."""
        scores = self.decision_function(X)
        return self.classes_[winners(scores)]

    def search_ranges(self, X: np.ndarray) -> Ranges:
        """Return the lowest and highest value worth trying for each parameter, on scaled rows X.

        `twinlib.compare.compare` searches between them on a logarithmic scale.
        """
        return {}

    def _blank(self) -> Self:
        """Copy the parameters, without the results of any earlier fit."""
        model = copy(self)
        model.__dict__ = {name: x for name, x in vars(self).items() if not name.endswith("_")}
        return model

    def _checked(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return validate_data(self, X, dtype=np.float64, reset=False)

    def _fit(self, X: np.ndarray, labels: np.ndarray, s: np.ndarray) -> None:
        """Learn from rows X, their positions in ``classes_`` and their weights s."""
        raise NotImplementedError

    def _scores(self, X: np.ndarray) -> np.ndarray:
        raise NotImplementedError


def winners(scores: np.ndarray) -> np.ndarray:
    """Turn the values of a decision function into class numbers."""
    return (scores >= 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1)
