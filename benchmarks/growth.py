"""How the methods' scores and times change with the number of rows, at four numbers of features."""

import warnings
from functools import cache
from typing import Any

import numpy as np
from sklearn.metrics import balanced_accuracy_score

from benchmarks.comparison import timed
from twinlib import datasets
from twinlib.compare import Search
from twinlib.compare.methods import Method
from twinlib.compare.search import MAX_TUNING_ROWS
from twinlib.lessons.which_method import RIVALS

SETS = {  # each task's title, and its numbers of training rows
    "letter": ("Letter", [100, 1000, 3000, 10_000]),
    "covertype": ("Forest", [100, 1000, 3000, 10_000, 30_000, 100_000]),
    "noisy": ("Letter with noise", [100, 1000, 3000, 10_000]),
    "usps": ("USPS", [100, 1000, 3000]),
}
METHODS = {  # each method's name in `compare`, and its kernel
    "linear SVM": ("SVM", "linear"),
    "linear PSVM": ("PSVM", "linear"),
    "logistic": ("logistic", "linear"),
    "RBF SVM": ("SVM", "rbf"),
    "reduced LSTSVM": ("LSTSVM", "rbf"),
    "kSVM": ("kSVM", "rbf"),
    "kNN": ("kNN", "rbf"),
    "boosting": ("boosting", "rbf"),
}
TEST_ROWS = 3000
DRAWS = 3  # below 10,000 rows; from there on, one
SVM_ROWS = 30_000  # the two exact SVMs stop here


@cache
def task(name: str) -> tuple[np.ndarray, np.ndarray]:
    """Return the rows of a two-class task, and their classes as 0 and 1."""
    data = datasets.load("letter" if name == "noisy" else name)
    X, y = data.X, data.y
    if name == "covertype":  # the two commonest kinds of tree
        return X[y <= 2], y[y <= 2] - 1
    if name == "usps":  # odd digits against even
        return X, y % 2
    if name == "noisy":
        X = np.hstack([X, np.random.default_rng(0).normal(size=(len(X), 84))])
    return X, (y >= 13).astype(int)  # A to M against N to Z


def rules(kernel: str, budget: int, draw: int) -> Search:
    return Search(
        kernel=kernel,
        scoring="balanced_accuracy",
        budget=budget,
        inner=3,
        categorical=(),
        class_weight="balanced",
        n_landmarks=200,
        random_state=draw,
        given=tuple(Method(name, *pair) for name, pair in RIVALS.items()),
    )


def rows(name: str, m: int, draw: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the numbers of the training and test rows. A larger m adds to the training rows."""
    order = np.random.default_rng(0).permutation(len(task(name)[1]))
    return np.random.default_rng(draw).permutation(order[TEST_ROWS:])[:m], order[:TEST_ROWS]


@cache
def tuned(name: str, method: str, m: int, draw: int, budget: int) -> dict[str, Any]:
    (X, y), (train, _), (short, kernel) = task(name), rows(name, m, draw), METHODS[method]
    search = rules(kernel, budget, draw)
    return search.tune(short, search.folds(X[train], y[train]))[0]


def trial(name: str, method: str, m: int, draw: int, budget: int) -> list[float]:
    """Tune and fit a method on m rows. Return its score, and its times to fit and to predict."""
    short, kernel = METHODS[method]
    search = rules(kernel, budget, draw)
    # From 1000 rows on, the setting tuned on the first draw serves for the others.
    setting = tuned(name, method, min(m, MAX_TUNING_ROWS), draw if m < 1000 else 0, budget)
    X, y, X_test, y_test = search.fold(*task(name), *rows(name, m, draw))
    fit, predict, predicted = timed(search.estimator(short, setting, m), X, y, X_test)
    return [100 * balanced_accuracy_score(y_test, predicted), fit, predict]


def point(name: str, method: str, m: int, draws: int, budget: int) -> dict[str, Any]:
    trials = np.array([trial(name, method, m, draw, budget) for draw in range(draws)])
    fit, predict = (float(f"{x:.3g}") for x in np.median(trials[:, 1:], axis=0))
    return {"rows": m, "scores": trials[:, 0].round(2).tolist(), "fit": fit, "predict": predict}


def measure(quick: bool) -> dict:
    results = {}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # a poor fit pays through its score
        for name, (title, sizes) in ({"letter": ("Letter", [100])} if quick else SETS).items():
            print(f"  {title}", flush=True)
            methods = {
                method: [
                    point(name, method, m, 1 if quick or m >= 10_000 else DRAWS, 1 if quick else 12)
                    for m in sizes
                    if m <= SVM_ROWS or METHODS[method][0] != "SVM"
                ]
                for method in METHODS
            }
            results[name] = {"title": title, "features": task(name)[0].shape[1], "methods": methods}
    return {"sets": results}
