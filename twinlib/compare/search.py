"""The inner loop: prepare the columns, try each method's settings, and keep the best."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.stats import qmc
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.metrics import get_scorer
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from twinlib import GEPSVM, KSVM, LSTSVM, PSVM, SVM, TWSVM

# Each method's class, and the range of each parameter with a linear and with an RBF kernel.
Ranges = dict[str, tuple[float, float]]
_TWIN_LINEAR: Ranges = {"C": (1e-3, 1e1), "epsilon": (1e-4, 1e3)}
_TWIN_RBF: Ranges = {"C": (1e-2, 1e1), "epsilon": (1e-4, 1e1)}
METHODS: dict[str, tuple[type, Ranges, Ranges]] = {
    "SVM": (SVM, {"C": (1e-3, 1e2)}, {"C": (1e-1, 1e3)}),
    "PSVM": (PSVM, {"C": (1e-4, 1e2)}, {"C": (1e-2, 1e3)}),
    "GEPSVM": (GEPSVM, {"delta": (1e-5, 1e4)}, {"delta": (1e-6, 1e1)}),
    "TWSVM": (TWSVM, _TWIN_LINEAR, _TWIN_RBF),
    "LSTSVM": (LSTSVM, _TWIN_LINEAR, _TWIN_RBF),
    "kSVM": (KSVM, {"C": (1e-3, 1e2)}, {"C": (1e-1, 1e3)}),
}
GAMMA = (0.02, 50.0)  # in units of 1 / (the total variance of the prepared columns)
MAX_CATEGORIES = 30  # beyond this, a column's rarest categories share one indicator
MAX_TUNING_ROWS = 2000

Fold = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]  # X_fit, y_fit, X_score, y_score


def sample(y: np.ndarray, size: int, seed: int, at_least: int = 20) -> np.ndarray:
    """Choose about `size` rows in the classes' proportions, sparing the rare classes."""
    if len(y) <= size:
        return np.arange(len(y))
    rng = np.random.default_rng(seed)
    classes = [rng.permutation(np.flatnonzero(y == label)) for label in np.unique(y)]
    kept = [rows[: max(at_least, len(rows) * size // len(y))] for rows in classes]
    return np.sort(np.concatenate(kept))


@dataclass(frozen=True, kw_only=True)
class Search:
    """The rules of tuning, the same for every method. `compare` explains the fields."""

    kernel: str
    scoring: str | Callable[..., float]
    budget: int
    inner: int
    categorical: tuple[int, ...]
    class_weight: str | dict | None
    n_landmarks: int | None
    random_state: int

    def preparation(self) -> ColumnTransformer:
        """Return the unfitted step that encodes categories, and fills and scales numbers."""
        words = OneHotEncoder(
            handle_unknown="ignore", max_categories=MAX_CATEGORIES, sparse_output=False
        )
        numbers = make_pipeline(
            SimpleImputer(strategy="median", keep_empty_features=True), StandardScaler()
        )
        return ColumnTransformer([("words", words, list(self.categorical))], remainder=numbers)

    def settings(self, method: str, X: np.ndarray) -> list[dict[str, float]]:
        """Return the `budget` settings that a method may try on the prepared rows X.

        Every method gets the same points of a Halton sequence, which fills a cube evenly,
        stretched over its own ranges on a logarithmic scale. So all try the same gammas, and a
        larger budget adds settings without changing the earlier ones.
        """
        _, ranges, rbf_ranges = METHODS[method]
        if self.kernel == "rbf":
            spread = X.var(axis=0).sum() or 1.0
            ranges = {"gamma": (GAMMA[0] / spread, GAMMA[1] / spread)} | rbf_ranges
        low, high = np.array(list(ranges.values())).T
        points = qmc.Halton(len(ranges), scramble=False).random(self.budget + 1)[1:]
        return [
            {name: float(f"{value:.2g}") for name, value in zip(ranges, values, strict=True)}
            for values in low * (high / low) ** points
        ]

    def estimator(self, method: str, setting: dict[str, float], m: int) -> Any:
        """Return an unfitted model for m training rows."""
        options: dict[str, Any] = {"class_weight": self.class_weight}
        if method == "SVM":
            return SVM(kernel=self.kernel, tol=1e-3).set_params(**setting, **options)
        options["random_state"] = self.random_state
        if method == "kSVM":
            options["k"] = max(2, round(m / 1000))  # with one cell it would repeat the SVM
            if self.kernel == "linear":
                return KSVM(estimator=SVM(tol=1e-3).set_params(**setting), **options)
            return KSVM(**options).set_params(**setting)
        options |= {"kernel": self.kernel, "n_landmarks": self.n_landmarks}
        return METHODS[method][0](**setting, **options)

    def folds(self, X: np.ndarray, y: np.ndarray) -> list[Fold]:
        """Cut unprepared rows into the inner folds, and prepare each from its own fitting part."""
        rows = sample(y, MAX_TUNING_ROWS, self.random_state)
        X, y = X[rows], y[rows]
        splitter = StratifiedKFold(self.inner, shuffle=True, random_state=self.random_state)
        folds = []
        for fit, score in splitter.split(X, y):
            prepare = self.preparation()
            X_fit = prepare.fit_transform(X[fit])
            folds.append((X_fit, y[fit], prepare.transform(X[score]), y[score]))
        return folds

    def score(self, method: str, setting: dict[str, float], folds: list[Fold]) -> float:
        """Return one setting's mean score over the folds."""
        scorer, scores = get_scorer(self.scoring), []
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # a poor setting pays through its score
            for X_fit, y_fit, X_score, y_score in folds:
                model = self.estimator(method, setting, len(y_fit)).fit(X_fit, y_fit)
                scores.append(scorer(model, X_score, y_score))
        return float(np.mean(scores))

    def tune(
        self, method: str, folds: list[Fold], tick: Callable[[], object] = lambda: None
    ) -> tuple[dict[str, float], float]:
        """Return the setting with the best score, the earliest in a tie, and that score."""
        settings, scores = self.settings(method, folds[0][0]), []
        for setting in settings:
            scores.append(self.score(method, setting, folds))
            tick()
        best = int(np.nanargmax(scores))
        return settings[best], scores[best]
