"""Checks for lab 4: kSVM and cross-validation, against scikit-learn."""

from collections.abc import Callable

import numpy as np
from sklearn.cluster import KMeans
from sklearn.dummy import DummyClassifier
from sklearn.metrics import pairwise_distances_argmin
from sklearn.model_selection import GridSearchCV, LeaveOneGroupOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from twinlib.labs.checking import bounded, call, close, clouds, compare, numbers, pair, require


def route(function: Callable) -> None:
    X, centres = clouds(60, 3, 0, seed=1)[0], clouds(4, 3, 0, seed=2)[0]
    answer = call(function, X, centres)
    cells = numbers(answer, 60, advice="Each row of X gets one cell: check the axis.")
    require(np.asarray(answer).dtype.kind in "iu", "Return the centre's index, as an integer.")
    right = pairwise_distances_argmin(X, centres)
    mistakes = {
        "Number the cells from 0, as Python does.": right + 1,
        "That is the farthest centre.": np.linalg.norm(X[:, None] - centres, axis=2).argmax(1),
        "Use the Euclidean distance: square the differences.": (
            pairwise_distances_argmin(X, centres, metric="manhattan")
        ),
    }
    compare(cells, right, "Print the distances from one row to every centre.", mistakes)


def lloyd(function: Callable) -> None:
    function = bounded(function)
    X, _ = clouds(80, 2, 0.5, seed=3)
    right, once = (
        KMeans(4, init=X[:4], n_init=1, tol=0, max_iter=rounds).fit(X).cluster_centers_
        for rounds in (300, 1)
    )
    mistakes = {
        "The centres have not moved.": X[:4],
        "That is one round. Repeat until no row changes its cell.": once,
    }
    centres = numbers(call(function, X, X[:4].copy()), 4, 2)
    otherwise = "Each centre must end at the mean of its rows. Check the axis, and when you stop."
    compare(centres, right, otherwise, mistakes)

    start = X[:4].copy()
    call(lambda: function(X.copy(), start))  # call would hand over a copy of start
    require(close(start, X[:4]), "The caller's centres have been overwritten. Work on a copy.")

    X = np.arange(100.0)[:, None] ** 1.1  # the centres creep along this line for over 20 rounds
    right = KMeans(5, init=X[:5], n_init=1, tol=0).fit(X).cluster_centers_
    centres = numbers(call(function, X, X[:5].copy()), 5, 1)
    compare(centres, right, "You stop too soon. Repeat until no row changes its cell.")

    advice = "A centre with no rows has no mean. Leave it where it is."
    answer = call(function, np.array([[0.0], [2]]), np.array([[0.5], [50]]), on_error=advice)
    compare(numbers(answer, 2, 1, advice=advice), [[1], [50]], advice)


def fit_cells(function: Callable) -> None:
    # Three groups far apart. The last holds class -1 only.
    (X, y), (T, _) = clouds(90, 2, 0.3, seed=4), clouds(50, 2, 0.3, seed=5)
    centres, cells = np.array([[0.0, 0], [30, 0], [0, 30]]), np.arange(90) % 3
    X, y = X + centres[cells], np.where(cells == 2, -1, y)
    advice = "One of these cells holds a single class, which SVC refuses."
    models = call(function, X, y, centres, 2.0, 10.0, on_error=advice)
    require(
        isinstance(models, list | tuple)
        and len(models) == 3
        and all(hasattr(model, "predict") for model in models),
        "Return a list with one fitted model for each centre, even for a cell of one class.",
    )
    require(models[0] is not models[1], "The cells share one model. Make a new SVC for each.")
    everything = SVC(gamma=2, C=10).fit(X, y)
    for j in 0, 1:
        near, unfitted = T + centres[j], "A cell with both classes needs a fitted SVC."
        require(hasattr(models[j], "decision_function"), unfitted)
        f = numbers(call(models[j].decision_function, near, on_error=unfitted), 50)
        right = SVC(gamma=2, C=10).fit(X[cells == j], y[cells == j]).decision_function(near)
        require(
            not close(f, everything.decision_function(near)),
            "A model has been trained on all the rows. Give it those of its own cell.",
        )
        require(np.abs(f - right).max() < 0.01, "Pass gamma and C to each SVC, by name.")
    guesses = numbers(call(models[2].predict, T + centres[2]), 50)
    compare(guesses, -np.ones(50), "A cell of one class must answer with that class.")


def predict_cells(function: Callable) -> None:
    T, centres = clouds(30, 2, 0, seed=6)[0], clouds(3, 2, 0, seed=7)[0]
    labels, cells = np.array([7, -1, 3]), pairwise_distances_argmin(T, centres)
    models = [DummyClassifier().fit([[0, 0]], [label]) for label in labels]
    mistakes = {
        "The answers are grouped by cell. Put each in the place of its row.": labels[
            np.sort(cells)
        ],
        "Those are the cells. Ask each cell's model for the labels.": cells,
    }
    answer = numbers(call(function, T, centres, models), 30)
    compare(answer, labels[cells], "Each row gets the answer of its own cell's model.", mistakes)

    X, y = clouds(30, 2, 0.5, seed=8)
    model = SVC().fit(X, y)
    advice = "A cell may get no query at all, and SVC refuses an empty array."
    answer = call(function, T, np.array([[99.0, 99], [0, 0]]), [model, model], on_error=advice)
    compare(numbers(answer, 30), model.predict(T), "A cell's model must be asked about each row.")


def standardise(function: Callable) -> None:
    X, T = clouds(400, 3, 1, seed=9)[0] * [1, 10, 100], clouds(5, 3, 2, seed=10)[0] * [1, 10, 100]
    scaler = StandardScaler().fit(X)
    train, test = pair(call(function, X, T), "the scaled X and the scaled T")
    train, test = numbers(train, 400, 3, name="X"), numbers(test, 5, 3, name="T")
    mistakes = {
        "Divide by the standard deviation, not the variance.": scaler.transform(X) / scaler.scale_,
        "Use np.std as it is, without ddof=1.": scaler.transform(X) * (399 / 400) ** 0.5,
        "The test rows have leaked into the mean and deviation.": (
            StandardScaler().fit(np.vstack([X, T])).transform(X)
        ),
    }
    compare(train, scaler.transform(X), "Each column needs its own mean and deviation.", mistakes)
    compare(test, scaler.transform(T), "Scale T with the mean and deviation of X, not its own.")

    advice = "A constant column has deviation 0. Divide that one by 1."
    answer = call(function, np.array([[1.0, 5], [3, 5]]), np.array([[4.0, 6]]))
    compare(numbers(answer[1], 1, 2, name="T", advice=advice), [[2, 1]], advice)


def noisy(seed: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Data on which scaling matters, in four folds of 16, so that accuracies are exact floats."""
    X, y = clouds(64, 3, 0.4, seed)
    X *= [1, 5, 25]
    X[0, 0] = 60
    return X, y, np.arange(64) % 4


def cross_validate(function: Callable) -> None:
    X, y, folds = noisy(11)
    model, split = KNeighborsClassifier(1), {"cv": LeaveOneGroupOut(), "groups": folds}
    right = cross_val_score(make_pipeline(StandardScaler(), model), X, y, **split)
    mistakes = {
        "A perfect score: the model has seen the rows that it is tested on.": np.ones(4),
        "The features have not been standardised.": cross_val_score(model, X, y, **split),
        "You standardised before splitting, so the test fold has leaked into the scale.": (
            cross_val_score(model, StandardScaler().fit_transform(X), y, **split)
        ),
        "Return fractions, not percentages.": 100 * right,
    }
    scores = numbers(call(function, model, X, y, folds), 4, advice="Return one score a fold.")
    compare(scores, right, "Test on one fold, and train on all the others.", mistakes)

    advice = "The folds need not be numbered 0, 1, 2, ... Loop over np.unique(folds)."
    answer = call(function, model, X, y, 2 * folds, on_error=advice)
    compare(numbers(answer, 4, advice=advice), right, advice)

    answer = call(function, model, X, y, 8 - 2 * folds, on_error=advice)
    compare(numbers(answer, 4), right[::-1], "Take the folds in the rising order of their numbers.")


def nested(function: Callable) -> None:
    X, y, folds = noisy(12)
    counts = [1, 3, 9]
    pipeline = make_pipeline(StandardScaler(), KNeighborsClassifier())
    grid = {"kneighborsclassifier__n_neighbors": counts}
    search = GridSearchCV(pipeline, grid, cv=LeaveOneGroupOut())
    right = [
        search.fit(X[train], y[train], groups=folds[train]).score(X[test], y[test])
        for train, test in LeaveOneGroupOut().split(X, y, folds)
    ]
    results = search.fit(X, y, groups=folds).cv_results_
    table = np.array([results[f"split{j}_test_score"] for j in range(4)])
    mistakes = {
        "The test fold has chosen the winner. Choose with the other folds only.": table.max(axis=1),
        "One winner was chosen on all the rows. Choose afresh for each test fold, without it.": (
            table[:, search.best_index_]
        ),
    }
    answer = call(function, [KNeighborsClassifier(count) for count in counts], X, y, folds)
    otherwise = "Take the best mean inner score, then refit on all the standardised training rows."
    compare(numbers(answer, 4, advice="Return one score a fold."), right, otherwise, mistakes)

    # Folds 2 and 9 are three quarters class +1 and fold 5 one quarter, so two choices are ties.
    y, folds = np.array([1.0, 1, 1, -1, 1, -1, -1, -1, 1, 1, 1, -1]), np.repeat([2, 5, 9], 4)
    candidates = [DummyClassifier(strategy="constant", constant=label) for label in (1, -1)]
    advice = "The folds need not be numbered 0, 1, 2, ... Loop over np.unique(folds)."
    answer = numbers(
        call(function, candidates, X[:12], y, folds, on_error=advice), 3, advice=advice
    )
    compare(answer, [0.75, 0.25, 0.75], "When candidates tie, take the first of them.")


TASKS = [route, lloyd, fit_cells, predict_cells, standardise, cross_validate, nested]
