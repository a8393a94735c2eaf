"""What a comparison found, and how sure it is."""

from dataclasses import dataclass
from textwrap import fill
from typing import Any

import numpy as np
from scipy.stats import t
from sklearn.pipeline import Pipeline

from twinlib.compare.search import Search
from twinlib.datasets import Dataset


def standard_error(scores: np.ndarray) -> float:
    """Return the standard error of the mean of k fold scores, as Nadeau and Bengio correct it.

    The folds share training rows, so the variance s^2 / k of independent scores is too small.
    The correction adds s^2 times (test rows) / (training rows), which is 1 / (k - 1).
    """
    k = len(scores)
    return float(np.sqrt((1 / k + 1 / (k - 1)) * np.var(scores, ddof=1)))


def model_size(model: Any) -> int:
    """Count the numbers that a fitted model needs in order to predict.

    These are its coefficients, its centres, and the training rows that its kernel refers to,
    each row once. What is kept only for study, such as the slacks, does not count.
    """
    if hasattr(model, "cluster_centers_"):
        return model.cluster_centers_.size + sum(map(model_size, model.estimators_))
    size, rows = 0, []
    for part in getattr(model, "estimators_", [model]):
        if hasattr(part, "coef_"):
            size += part.coef_.size + part.intercept_.size
        elif hasattr(part, "dual_coef_"):
            size += part.dual_coef_.size + part.intercept_.size
            rows.append(part.landmarks_ if hasattr(part, "landmarks_") else part.support_vectors_)
        else:  # a kSVM cell that holds one class
            size += 1
    return size + (np.unique(np.vstack(rows), axis=0).size if rows else 0)


@dataclass(frozen=True)
class Result:
    """One method's record. The arrays and `settings` have one entry for each outer fold."""

    scores: np.ndarray  # on the rows held out
    tuning_scores: np.ndarray  # the best inner score, which chose the setting
    settings: list[dict[str, float]]
    fit_time: float  # seconds for one fit with the chosen setting; the median over the folds
    predict_time: float  # seconds for each row
    size: int  # see model_size
    confusion: np.ndarray  # [i, j] counts the rows of class i predicted as class j

    @property
    def score(self) -> float:
        """The mean score on the rows held out."""
        return float(self.scores.mean())

    @property
    def error(self) -> float:
        """The corrected standard error of `score`."""
        return standard_error(self.scores)


@dataclass(frozen=True, repr=False)
class Comparison:
    """The outcome of `compare`. Print it for a summary; ``comparison["SVM"]`` is a `Result`."""

    data: Dataset
    classes: np.ndarray
    search: Search
    results: dict[str, Result]
    notes: tuple[str, ...]

    def __getitem__(self, method: str) -> Result:
        return self.results[method]

    @property
    def best(self) -> str:
        """The method with the highest mean score, however narrow its lead."""
        return max(self.results, key=lambda method: self[method].score)

    @property
    def score_name(self) -> str:
        """The score, in words."""
        scoring = self.search.scoring
        return scoring.replace("_", " ") if isinstance(scoring, str) else "score"

    def difference(self, first: str, second: str, level: float = 0.95) -> tuple[float, float]:
        """Return how far `first` leads `second`, and the half-width of a confidence interval.

        The scores are subtracted fold by fold, so that a fold hard for both cancels out.
        """
        lead = self[first].scores - self[second].scores
        quantile = t.ppf((1 + level) / 2, len(lead) - 1)
        return float(lead.mean()), float(quantile * standard_error(lead))

    def behind(self) -> list[str]:
        """List the methods that trail `best` by more than the folds' noise explains.

        Five rivals are five chances of a fluke, so the 5% risk is shared out among them.
        """
        level = 1 - 0.05 / max(1, len(self.results) - 1)
        leads = {method: self.difference(self.best, method, level) for method in self.results}
        return [method for method, (lead, margin) in leads.items() if lead > margin]

    def table(self) -> Any:
        """Return a DataFrame with one row for each method."""
        import pandas as pd

        rows = {
            method: {
                self.score_name: result.score,
                "standard error": result.error,
                "clearly behind": method in self.behind(),
                "fit (ms)": 1e3 * result.fit_time,
                "predict (µs a row)": 1e6 * result.predict_time,
                "size (numbers)": result.size,
            }
            for method, result in self.results.items()
        }
        return pd.DataFrame.from_dict(rows, orient="index")

    def model(self, method: str | None = None) -> Pipeline:
        """Tune a method (by default `best`) on all the rows, fit it to them and return it.

        The pipeline takes unprepared rows like those of ``data.X``, with the same category codes.
        """
        method = method or self.best
        if method not in self.results:
            raise ValueError(f"{method!r} is not among those compared: {', '.join(self.results)}.")
        X, y = self.data.X, self.data.y
        labels = np.searchsorted(self.classes, y)
        setting, _ = self.search.tune(method, self.search.folds(X, labels))
        estimator = self.search.estimator(method, setting, len(y))
        return Pipeline([("prepare", self.search.preparation()), ("model", estimator)]).fit(X, y)

    def confusions(self) -> Any:
        """Return an explorer of the methods' confusion matrices."""
        from twinlib.compare.pictures import confusions

        return confusions(self)

    def explore(self, x: str | int | None = None, y: str | int | None = None) -> Any:
        """Return an explorer of the methods on two features, or on two principal components.

        Name two numeric features, or give their positions; with none, the components are used.
        The models are fitted afresh to these two coordinates: they are not the ones scored.
        """
        from twinlib.compare.pictures import plane

        return plane(self, x, y)

    def __repr__(self) -> str:
        folds = len(self[self.best].scores)
        lines = [
            f"{self.score_name.capitalize()} ± standard error ({folds} folds, "
            f"{self.search.kernel} kernel, budget {self.search.budget})",
            f"{'':23}{'fit, ms':>10}{'predict, µs a row':>20}{'size':>11}",
        ]
        for method, r in self.results.items():
            star = "*" if method in self.behind() else " "
            lines.append(
                f"{method:7}{r.score:6.3f} ± {r.error:.3f} {star}"
                f"{1e3 * r.fit_time:10.1f}{1e6 * r.predict_time:20.1f}{r.size:11,}"
            )
        if self.behind():
            lines.append(f"* clearly behind {self.best}")
        elif len(self.results) > 1:
            lines.append(f"No method is clearly behind {self.best}, the best on average.")
        return "\n".join(lines + [fill(note, 76, subsequent_indent="  ") for note in self.notes])
