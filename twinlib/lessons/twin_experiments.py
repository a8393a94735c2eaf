"""Table 1 of Nguyen (2020): the printed figures, and a protocol that gives most of them.

The paper states the data sets, C = 1, ten folds and an 80/20 split. The rest is our inference.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from cvxopt import matrix, solvers, spmatrix
from sklearn.impute import SimpleImputer
from sklearn.model_selection import KFold, train_test_split
from sklearn.preprocessing import minmax_scale, scale

from twinlib import TWSVM, datasets
from twinlib.explore import Choice, Explorer, Panel, Scene


class Row(NamedTuple):
    """A row of the table: what is printed, then the preparation that we inferred."""

    title: str
    size: str
    twsvm: tuple[float, float]  # mean and deviation of the accuracy, in per cent
    svm: tuple[float, float]
    plus: Sequence[Any]  # the labels that make up class +1, in the order they are stacked
    minus: Sequence[Any]
    scaling: str


# fmt: off
TABLE = {
    "cmc": Row("CMC", "1473 × 9", (68.253, 3.065), (66.977, 3.921), [3, 2], [1], "none"),
    "heart": Row("Heart", "920 × 13", (79.902, 5.098), (80.170, 4.629), [0, 4], [1, 2, 3], "none"),
    "image": Row("Image", "2100 × 18", (84.345, 2.306), (76.905, 2.564),
                 ["BRICKFACE", "CEMENT", "FOLIAGE", "GRASS"], ["PATH", "SKY", "WINDOW"], "min-max"),
    "hepatitis": Row("Hepatitis", "155 × 19", (82.821, 8.107), (78.013, 9.178),
                     [1], [2], "standard"),
    "australian": Row("Australian", "689 × 14", (85.107, 4.153), (78.750, 7.659), [1], [0], "none"),
    "bupa": Row("BUPA", "345 × 6", (66.283, 7.592), (68.016, 10.710), [1], [2], "none"),
    "credit": Row("Credit", "690 × 16", (86.416, 2.695), (85.513, 3.95), ["+"], ["-"], "min-max"),
}
# fmt: on
SHIPPED = [name for name in TABLE if name in datasets.names("shipped")]
SCALINGS: dict[str, Callable] = {"none": np.asarray, "min-max": minmax_scale, "standard": scale}


def prepare(name: str) -> tuple[np.ndarray, np.ndarray]:
    """Return a set with its gaps filled and its rows stacked class by class, and labels ±1."""
    data = datasets.load(name, download=False)
    X, labels = data.X, data.y
    mode = SimpleImputer(strategy="most_frequent").fit_transform
    if name == "heart":  # four hospitals, each with its own modes
        X = np.vstack([mode(site) for site in np.split(X, [303, 597, 720])])
    elif name == "image":  # the source's larger file, without the last column
        X, labels = X[210:, :-1], labels[210:]
    elif name == "hepatitis":
        X = SimpleImputer(strategy="mean").fit_transform(X)
    elif name == "australian":
        X, labels = X[1:], labels[1:]
    elif name == "credit":
        X = data.one_hot(mode(X))
    row = TABLE[name]
    order = np.concatenate([np.flatnonzero(labels == c) for c in [*row.plus, *row.minus]])
    return X[order], np.where(np.isin(labels[order], row.plus), 1, -1)


def folds(name: str, seed: int = 0, scaling: str | None = None) -> Iterator[tuple[np.ndarray, ...]]:
    """Yield X_train, X_test, y_train, y_test for ten folds of the 80% part, scaled as a whole."""
    X, _, y, _ = train_test_split(*prepare(name), test_size=0.2, random_state=seed)
    X = SCALINGS[scaling or TABLE[name].scaling](X)
    for train, test in KFold(10).split(X):
        yield X[train], X[test], y[train], y[test]


def twin_scores(name: str, rule: str, seed: int = 0, scaling: str | None = None) -> np.ndarray:
    """Return linear TWSVM's accuracy on each fold, in per cent."""
    model = TWSVM(C=1, epsilon=1e-4, rule=rule)
    return np.array(
        [100 * model.fit(X, y).score(T, truth) for X, T, y, truth in folds(name, seed, scaling)]
    )


def multipliers(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Solve the linear SVM's dual at C = 1, and return alpha just as cvxopt leaves it."""
    m, DX = len(y), y[:, None] * X
    G = spmatrix([-1.0] * m + [1.0] * m, range(2 * m), [*range(m)] * 2)
    h = matrix(np.repeat([0.0, 1.0], m))
    equality = matrix(y[None, :].astype(float)), matrix(0.0)
    problem = matrix(DX @ DX.T), matrix(-np.ones(m)), G, h, *equality
    return np.ravel(solvers.qp(*problem, options={"show_progress": False})["x"])


def averaged_plane(
    X: np.ndarray, y: np.ndarray, alpha: np.ndarray, cut: float = 1e-5
) -> tuple[np.ndarray, float]:
    """Build w from the rows with cut < alpha < C, and average y - w'x over them for b.

    cvxopt stays strictly below C, so these rows include the bounded support vectors.
    """
    kept = (cut < alpha) & (alpha < 1)
    w = (alpha * y)[kept] @ X[kept]
    return w, float(np.mean((y - X @ w)[kept]))


def optimal_plane(X: np.ndarray, y: np.ndarray, alpha: np.ndarray) -> tuple[np.ndarray, float]:
    """Build w from every row, and take the b that makes the total slack least.

    The slack has a corner at each y - w'x. Its slope starts at -m1 and rises by 1 at each corner,
    so it is least between corners m1 and m1 + 1.
    """
    w = (alpha * y) @ X
    m1 = np.sum(y == 1)
    return w, float(np.sort(y - X @ w)[m1 - 1 : m1 + 1].mean())


def accuracy(plane: tuple[np.ndarray, float], X: np.ndarray, y: np.ndarray) -> float:
    """Return the share of the rows on their own side of a plane (w, b), in per cent."""
    w, b = plane
    return float(100 * np.mean(np.sign(X @ w + b) == y))


def scores(name: str) -> dict[str, list[float]]:
    """Return the ten accuracies of TWSVM under each rule and of the SVM with each intercept."""
    found = {rule: twin_scores(name, rule).tolist() for rule in ("raw", "distance")}
    found |= {"averaged": [], "optimal": []}
    for X, T, y, truth in folds(name):
        alpha = multipliers(X, y)
        found["averaged"].append(accuracy(averaged_plane(X, y, alpha), T, truth))
        found["optimal"].append(accuracy(optimal_plane(X, y, alpha), T, truth))
    return found


def leads(found: Mapping[str, Mapping[str, Sequence[float]]]) -> Explorer:
    """Show TWSVM's lead over the SVM for each rule and intercept, given `scores` by set."""
    rows, at = [TABLE[name] for name in found], np.arange(len(found))

    def scene(rule: str, intercept: str) -> Scene:
        gaps = np.array([np.subtract(s[rule], s[intercept]) for s in found.values()])
        lead, error = gaps.mean(axis=1), gaps.std(axis=1, ddof=1) / np.sqrt(10)
        panel = Panel("TWSVM's lead over the SVM", ylabel="points of accuracy", ylim=(-8, 10))
        panel.bars([row.title for row in rows], lead, "blue", label="ours", width=0.6)
        panel.errorbars(at, lead - error, lead + error, label="± one standard error").hline(0)
        printed = [row.twsvm[0] - row.svm[0] for row in rows]
        panel.points(np.c_[at, printed], "orange", shape="diamond", size=1.5, label="printed")
        return Scene(panel, readouts={"mean lead": lead.mean()})

    return Explorer(
        scene,
        {
            "rule": Choice("TWSVM's rule", ["raw", "distance"]),
            "intercept": Choice("the SVM's intercept", ["averaged", "optimal"]),
        },
        name="twin-experiments-leads",
        caption="The five sets on which we match both printed entries. The errors are those of "
        "the ten differences, fold by fold.",
        alt="Five bars of TWSVM's lead over the SVM. With the raw rule and the averaged intercept "
        "each bar ends on the printed value; the other choices shorten or reverse most of them.",
    )


def splits(sets: Mapping[str, Mapping[str, Any]]) -> Explorer:
    """Show how far TWSVM's accuracy moves with the seed of the split, in the recorded results."""

    def scene() -> Panel:
        titles = {-i: TABLE[name].title for i, name in enumerate(sets)}
        panel = Panel(xlabel="TWSVM's accuracy, %", xlim=(60, 92), ylim=(-6.6, 0.6), yticks=titles)
        means = np.array([found["seeds"] for found in sets.values()])
        rows = np.add.outer(list(titles), np.linspace(-0.2, 0.2, means.shape[1]))
        panel.points(np.c_[means.ravel(), rows.ravel()], "blue", size=0.6, label="one split")
        printed = np.c_[[TABLE[name].twsvm[0] for name in sets], list(titles)]
        return panel.points(printed, "orange", shape="diamond", size=1.4, label="printed")

    return Explorer(
        scene,
        name="twin-experiments-splits",
        caption="The same protocol under twenty seeds of the 80/20 split, from recorded results.",
        alt="Seven rows of dots with the printed accuracy among them. The dots of Hepatitis and "
        "BUPA spread over about nine points, and those of Image and CMC over two or fewer.",
    )
