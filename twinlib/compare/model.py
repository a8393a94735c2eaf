"""The two ends of a comparison's model: raw rows go in, and the user's own labels come out."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils.metaestimators import available_if

from twinlib.datasets import Dataset, read


def coded_rows(X: Any, like: Dataset) -> Any:
    """Give a raw DataFrame the columns and codes of `like`. An array must have them already."""
    if isinstance(X, Dataset):
        if (X.feature_names, X.categories) != (like.feature_names, like.categories):
            raise ValueError(
                f"{X.name!r} has other columns or category codes than {like.name!r}. "
                "Read it with read(..., like=) and the data that were compared."
            )
        return X.X
    columns = like.terms.get("frame")  # of the DataFrame compared, with any that were left out
    if hasattr(X, "columns"):
        if like.terms.get("unnamed"):  # an array was compared, so only the order can match
            return X.to_numpy(dtype=float, na_value=np.nan)
        return read(X, False, like=like).X
    if columns and len(like.feature_names) != len(columns) and np.shape(X)[1:] == (len(columns),):
        import pandas as pd

        return read(pd.DataFrame(X, columns=columns), False, like=like).X
    return X


class Relabelled(ClassifierMixin, BaseEstimator):
    """A classifier that learns the classes as 0, 1, ... and calls class i ``labels[i]``.

    scikit-learn's own classifiers refuse labels such as 0.5 and 1.5.
    """

    def __init__(self, estimator: Any, labels: ArrayLike) -> None:
        self.estimator = estimator
        self.labels = labels

    @property
    def classes_(self) -> np.ndarray:
        """The labels in sorted order, which is that of the columns of scores."""
        return np.sort(self.labels)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit a copy of the estimator to the numbers of the labels y."""
        if not np.isin(y, self.labels).all():
            raise ValueError(f"The labels must be among {self.classes_.tolist()}.")
        codes = np.argsort(self.labels)[np.searchsorted(self.classes_, y)]
        self.estimator_ = clone(self.estimator).fit(X, codes)
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return each row's label."""
        return np.asarray(self.labels)[self.estimator_.predict(X)]

    @available_if(lambda self: hasattr(self.estimator, "predict_proba"))
    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Return each row's probability of each of ``classes_``."""
        return self.estimator_.predict_proba(X)[:, np.argsort(self.labels)]

    @available_if(lambda self: hasattr(self.estimator, "decision_function"))
    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """Score each row. With two classes, a positive score means ``classes_[1]``."""
        scores, order = self.estimator_.decision_function(X), np.argsort(self.labels)
        return scores[:, order] if scores.ndim == 2 else scores * (order[1] - order[0])

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: Any = None) -> float:
        """Return the accuracy."""
        return float(np.average(self.predict(X) == np.asarray(y), weights=sample_weight))
