"""Three classifiers from outside the family, on the real sets and folds of the comparison."""

import warnings
from typing import Any

from lightgbm import LGBMClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier

from benchmarks.comparison import QUICK, REAL, task
from twinlib.compare import compare_many

RIVALS: dict[str, tuple[Any, dict[str, Any]]] = {  # each with the space that it is tuned over
    "logistic": (LogisticRegression(max_iter=1000), {"C": (1e-3, 1e2)}),
    "kNN": (KNeighborsClassifier(), {"n_neighbors": (1, 40), "weights": ["uniform", "distance"]}),
    "boosting": (
        LGBMClassifier(n_jobs=1, verbose=-1),
        {"learning_rate": (0.02, 0.5), "num_leaves": (2, 48), "min_child_samples": (2, 30)},
    ),
}


def scores(name: str, **options: Any) -> dict[str, list[float]]:
    """Return each rival's scores on the outer folds of one set, in per cent."""
    results = compare_many([task(name)], methods=RIVALS, **options)[name].results
    return {rival: (100 * result.scores).round(3).tolist() for rival, result in results.items()}


def measure(quick: bool) -> dict:
    names, options = (["hepatitis"], QUICK) if quick else (REAL, {})
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # a poor fit pays through its score
        return {"real": {name: scores(name, **options) for name in names}}
