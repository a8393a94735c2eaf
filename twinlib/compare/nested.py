"""The outer loop: score each tuned method on rows that played no part in its tuning."""

import math
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.metrics import confusion_matrix, get_scorer
from sklearn.model_selection import StratifiedKFold

from twinlib.compare.inputs import as_dataset, remarks, without_rare_classes
from twinlib.compare.results import Comparison, Result, model_size
from twinlib.compare.search import MAX_TUNING_ROWS, METHODS, Search
from twinlib.datasets import Dataset

FULL_KERNEL_ROWS = 500  # a full kernel costs m^3 a fit, and a comparison makes hundreds of fits
LANDMARKS = 200
TWO_CLASS_SCORES = ("roc_auc", "average_precision", "f1", "precision", "recall")


def compare(
    X: Dataset | ArrayLike,
    y: ArrayLike | None = None,
    *,
    kernel: str = "rbf",
    methods: Iterable[str] = tuple(METHODS),
    scoring: str | Callable[..., float] = "balanced_accuracy",
    budget: int = 12,
    outer: int = 5,
    inner: int = 3,
    class_weight: str | None = "auto",
    n_landmarks: int | str | None = "auto",
    drop_rare: bool = False,
    random_state: int = 0,
    progress: bool = True,
) -> Comparison:
    """Tune and score the methods on the same folds, each with the same number of tries.

    For each outer fold, every method tries `budget` settings by an inner cross-validation of
    the training rows, is fitted to those rows with the best, and is scored on the rows held
    out. Filling gaps, one-hot encoding and scaling are learnt from the fitting rows alone.

    Parameters
    ----------
    X : Dataset, DataFrame or array of shape (m, n)
        NaN is a missing value. A DataFrame's columns that are not numeric are categorical.
    y : array of shape (m,), optional
        The labels. With a Dataset, they replace its own.
    kernel : "rbf" or "linear"
        With "linear", kSVM has a linear SVM in each cell.
    methods : list of str
        Any of SVM, PSVM, GEPSVM, TWSVM, LSTSVM and kSVM.
    scoring : str or callable
        A scikit-learn scorer, such as "accuracy", "f1_macro" or, for two classes, "roc_auc".
        It sees the classes as 0, 1, ... in sorted order.
    budget : int
        The settings that each method tries in each outer fold.
    outer, inner : int
        The numbers of folds. They are lowered, with a note, if the smallest class needs it.
    class_weight : "auto", "balanced" or None
        "auto" is "balanced" when the score is balanced accuracy, and None otherwise.
    n_landmarks : "auto", int or None
        For PSVM and the twins. "auto" takes 200 landmarks, and says so, once two classes have
        over 500 training rows between them. None insists on the full kernel.
    drop_rare : bool
        Leave out classes of fewer than three rows, instead of stopping at them.
    random_state : int
        Fixes the folds, the landmarks and k-means.
    progress : bool
        Show a progress bar, if tqdm is installed.
    """
    methods = _check_methods(methods)
    if kernel not in ("linear", "rbf"):
        raise ValueError(f"kernel must be 'linear' or 'rbf', not {kernel!r}.")
    if class_weight not in ("auto", "balanced", None):
        raise ValueError(f"class_weight must be 'auto', 'balanced' or None, not {class_weight!r}.")
    for name, value, least in [("budget", budget, 1), ("outer", outer, 2), ("inner", inner, 2)]:
        if not isinstance(value, Integral) or value < least:
            raise ValueError(f"{name} must be a whole number, at least {least}, not {value!r}.")
    if scoring is None:
        raise ValueError("scoring must be the name of a scikit-learn scorer, or a callable.")
    scorer = get_scorer(scoring)

    data, notes = without_rare_classes(as_dataset(X, y), drop_rare)
    classes, labels, counts = np.unique(data.y, return_inverse=True, return_counts=True)
    notes += remarks(data)
    if len(classes) > 2 and scoring in TWO_CLASS_SCORES:
        raise ValueError(f"{scoring!r} needs two classes, not {len(classes)}. Try 'f1_macro'.")

    # Every class must appear on both sides of every split, outer and inner.
    rarest, asked = int(counts.min()), (outer, inner)
    outer = 3 if rarest == 3 else min(outer, rarest)
    inner = min(inner, rarest - math.ceil(rarest / outer))
    if (outer, inner) != asked:
        notes.append(
            f"The smallest class has {rarest} rows, so there are {outer} outer and {inner} inner "
            "folds."
        )
    share = 1 - 1 / outer
    if n_landmarks == "auto":
        pair = round(share * np.sort(counts)[-2:].sum())  # the largest two-class problem
        n_landmarks = LANDMARKS if pair > FULL_KERNEL_ROWS else None
    elif n_landmarks is not None and not (isinstance(n_landmarks, int) and n_landmarks > 0):
        raise ValueError(f"n_landmarks must be 'auto', None or above 0, not {n_landmarks!r}.")
    reduced = [method for method in methods if method not in ("SVM", "kSVM")]
    if kernel == "rbf" and n_landmarks and reduced:
        notes.append(
            f"Reduced kernels on {n_landmarks} landmarks are used for {', '.join(reduced)}, "
            "because a full kernel's time grows as the cube of the rows. That can cost accuracy; "
            "n_landmarks sets the number."
        )
    if share * len(labels) > MAX_TUNING_ROWS:
        notes.append(
            f"Settings are chosen on a sample of about {MAX_TUNING_ROWS} training rows. "
            "The models that are scored and timed are fitted to all of them."
        )
    if class_weight == "auto":
        class_weight = "balanced" if scoring == "balanced_accuracy" else None
    search = Search(
        kernel=kernel,
        scoring=scoring,
        budget=budget,
        inner=inner,
        categorical=tuple(data.categories),
        class_weight=class_weight,
        n_landmarks=None if n_landmarks is None else int(n_landmarks),
        random_state=random_state,
    )

    records: dict[str, list[dict[str, Any]]] = {method: [] for method in methods}
    splitter = StratifiedKFold(outer, shuffle=True, random_state=random_state)
    with _progress(outer * len(methods) * (budget + 1), progress, notes) as tick:
        for train, test in splitter.split(data.X, labels):
            folds = search.folds(data.X[train], labels[train])
            prepare = search.preparation()
            X_train, X_test = prepare.fit_transform(data.X[train]), prepare.transform(data.X[test])
            for method in methods:
                setting, tuning_score = search.tune(method, folds, tick)
                model = search.estimator(method, setting, len(train))
                record = _measure(model, scorer, X_train, labels[train], X_test, labels[test])
                records[method].append(record | {"setting": setting, "tuning": tuning_score})
                tick()

    results = {method: _gather(records[method]) for method in methods}
    for method in methods:
        for kind in sorted(set().union(*(record["warnings"] for record in records[method]))):
            seen = sum(kind in record["warnings"] for record in records[method])
            notes.append(f"The tuned {method} gave a {kind} in {seen} of {outer} folds.")
    return Comparison(data, classes, search, results, tuple(notes))


def _check_methods(methods: Iterable[str]) -> list[str]:
    known = {name.lower(): name for name in METHODS}
    asked = [methods] if isinstance(methods, str) else list(methods)
    if not asked or any(str(name).lower() not in known for name in asked):
        raise ValueError(f"methods must be among {', '.join(METHODS)}, not {asked}.")
    return list(dict.fromkeys(known[name.lower()] for name in asked))


def _measure(
    model: Any,
    scorer: Callable[..., float],
    X_train: np.ndarray,
    y_train: np.ndarray,
    X_test: np.ndarray,
    y_test: np.ndarray,
) -> dict[str, Any]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        start = time.perf_counter()
        model.fit(X_train, y_train)
        fitted = time.perf_counter()
        predicted = model.predict(X_test)
        done = time.perf_counter()
        score = scorer(model, X_test, y_test)
    return {
        "score": score,
        "fit": fitted - start,
        "predict": (done - fitted) / len(y_test),
        "size": model_size(model),
        "confusion": confusion_matrix(y_test, predicted, labels=model.classes_),
        "warnings": {warning.category.__name__ for warning in caught},
    }


def _gather(records: list[dict[str, Any]]) -> Result:
    def each(key: str) -> np.ndarray:
        return np.array([record[key] for record in records])

    return Result(
        scores=each("score"),
        tuning_scores=each("tuning"),
        settings=[record["setting"] for record in records],
        fit_time=float(np.median(each("fit"))),
        predict_time=float(np.median(each("predict"))),
        size=round(np.median(each("size"))),
        confusion=each("confusion").sum(axis=0),
    )


@contextmanager
def _progress(total: int, wanted: bool, notes: list[str]) -> Iterator[Callable[[], object]]:
    if wanted:
        try:
            from tqdm.auto import tqdm
        except ImportError:
            notes.append("For a progress bar, pip install tqdm.")
            wanted = False
    if not wanted:
        yield lambda: None
        return
    with tqdm(total=total, desc="Comparing", unit="setting") as bar:
        yield bar.update
