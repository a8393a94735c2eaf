"""Carry out a plan: one trial for each method and outer fold, in parallel and resumable."""

import inspect
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pickle import PicklingError
from typing import Any

import joblib
import numpy as np
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import cross_val_score, cross_validate
from sklearn.utils.parallel import Parallel, delayed

from twinlib import __version__
from twinlib.compare.folds import Fold, joined
from twinlib.compare.plan import Plan
from twinlib.compare.results import Comparison
from twinlib.compare.scores import Result, model_size
from twinlib.compare.scoring import Guess
from twinlib.compare.search import Search


def run(plans: list[Plan], n_jobs: int | None, memory: Any, progress: bool) -> list[Comparison]:
    """Make the comparisons, under one progress bar. `compare` explains the arguments."""
    trial: Any = _trial
    if memory is not None:
        memory = memory if hasattr(memory, "cache") else joblib.Memory(memory, verbose=0)
        trial = memory.cache(_trial, ignore=["search", "folds", "fold"])
    total = sum(len(plan.splits) * len(plan.methods) * _effort(plan) for plan in plans)
    comparisons = []
    with _progress(total, progress, plans[0].notes) as advance:
        for plan in plans:
            jobs, records = _jobs(plan, trial, memory is not None), []
            for record in Parallel(n_jobs, return_as="generator")(jobs):
                records.append(record)
                advance(_effort(plan))
            comparisons.append(_gather(plan, records))
    return comparisons


def _effort(plan: Plan) -> int:
    """Guess a trial's share of the time, roughly, for the progress bar."""
    return len(plan.splits[0][0]) + 500


def _jobs(plan: Plan, trial: Callable[..., Any], keyed: bool) -> Iterator[Any]:
    search, X, y = plan.search, plan.data.X, plan.labels
    for train, test in plan.splits:
        groups = None if plan.groups is None else plan.groups[train]
        folds, fold = search.folds(X[train], y[train], groups), search.fold(X, y, train, test)
        rows = joblib.hash((folds, fold)) if keyed else ""
        for method in plan.methods:
            key = rows + _fingerprint(search, method, folds) if keyed else ""
            yield delayed(trial)(key, search, method, folds, fold)


def _fingerprint(search: Search, method: str, folds: list[Fold]) -> str:
    """Sum up a method, its settings and the rules, and any of the user's code among them."""
    model = search.bare(method)
    parts = [model, *(x for x in model.get_params().values() if hasattr(x, "fit"))]
    own = [kind for part in parts for kind in type(part).__mro__ if "sklearn" not in str(kind)]
    members = [x for kind in own for x in vars(kind).values()]
    members += [getattr(search.scoring, "_score_func", search.scoring)]
    code = [
        (c.co_code, c.co_names, [repr(x) for x in c.co_consts if isinstance(x, int | float | str)])
        for c in (member.__code__ for member in members if inspect.isfunction(member))
    ]
    try:
        tries = search.settings(method, folds[0][0])
        return joblib.hash((replace(search, given=()), model, tries, code, __version__))
    except PicklingError as error:
        raise ValueError(
            "With memory=, the scorer and the estimators must be defined by name at the top level "
            f"of a file or notebook, not as a lambda or inside a function: {error}"
        ) from error


def _trial(key: str, search: Search, method: str, folds: list[Fold], fold: Fold) -> dict[str, Any]:
    """Tune a method on the inner folds and score it on the outer one. `key` names the work."""
    X, y, cv = joined(fold)
    _, y_train, X_test, y_test = fold
    try:
        setting, tuning_score = search.tune(method, folds)
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", UserWarning)
            model = search.estimator(method, setting, len(y_train))
            found = cross_validate(
                model,
                X,
                y,
                cv=cv,
                scoring=search.scorer,
                return_estimator=True,
                error_score="raise",
            )
            model, start = found["estimator"][0], time.perf_counter()
            predicted = model.predict(X_test)
            seconds = time.perf_counter() - start
    except Exception as error:
        error.add_note(f"This happened while {method} was being tuned and scored.")
        raise
    return {
        "score": found["test_score"][0],
        "tuning": tuning_score,
        "setting": setting,
        "fit": found["fit_time"][0],
        "predict": seconds / len(y_test),
        "size": model_size(model),
        "confusion": confusion_matrix(y_test, predicted, labels=np.unique(y)),
        "warnings": {warning.category.__name__: str(warning.message) for warning in caught},
    }


def _gather(plan: Plan, records: list[dict[str, Any]]) -> Comparison:
    results, notes = {}, list(plan.notes)
    for i, method in enumerate(plan.methods):
        own = records[i :: len(plan.methods)]
        each = {key: [record[key] for record in own] for key in own[0]}
        results[method] = Result(
            scores=np.array(each["score"]),
            tuning_scores=np.array(each["tuning"]),
            settings=each["setting"],
            fit_time=float(np.median(each["fit"])),
            predict_time=float(np.median(each["predict"])),
            size=round(np.median(each["size"])),
            confusion=np.sum(each["confusion"], axis=0),
        )
        for kind in sorted(set().union(*each["warnings"])):
            said = [messages[kind] for messages in each["warnings"] if kind in messages]
            notes.append(
                f"The tuned {method} gave a {kind} in {len(said)} of {len(own)} folds. "
                f"The first said: {said[0]}"
            )
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # such as a precision of 0 / 0
        X, y, scorer = plan.data.X, plan.labels, plan.search.scorer
        baseline = float(cross_val_score(Guess(), X, y, cv=plan.splits, scoring=scorer).mean())
    classes = np.unique(plan.data.y)
    return Comparison(plan.data, classes, plan.search, results, tuple(notes), baseline, plan.groups)


@contextmanager
def _progress(total: int, wanted: bool, notes: list[str]) -> Iterator[Callable[[int], object]]:
    if wanted:
        try:
            from tqdm.auto import tqdm
        except ImportError:
            notes.append("For a progress bar, pip install tqdm.")
            wanted = False
    if not wanted:
        yield lambda _: None
        return
    layout = "{l_bar}{bar}| {elapsed} spent, about {remaining} left"
    with tqdm(total=total, desc="Comparing", bar_format=layout, smoothing=0) as bar:
        yield bar.update
