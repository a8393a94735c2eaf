"""Draw a fitted classifier: its regions, boundary, planes, margins, cells and support vectors."""

from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.pipeline import Pipeline
from sklearn.svm import SVC, LinearSVC, NuSVC
from sklearn.utils.validation import check_array, check_is_fitted

from twinlib.svm import MARGINS

from .geometry import Function, Grid, Paths, clip, rectangle, runs, voronoi
from .scene import RESOLUTION, Panel, class_name, class_styles, unedited

TINT = 0.11


def has_cells(model: Any) -> bool:
    """Say whether the model answers with the local model of the nearest centre."""
    return hasattr(model, "cluster_centers_") and hasattr(model, "estimators_")


def two_columns(X: ArrayLike) -> tuple[np.ndarray, dict[str, Any]]:
    """Return X as an array, and the axis labels that its columns supply."""
    shape = np.shape(X)
    if len(shape) != 2 or shape[1] != 2:
        raise ValueError(
            f"Drawing needs exactly two columns, but X has shape {shape}. Choose two, or project "
            "onto two with sklearn.decomposition.PCA(2)."
        )
    names = zip(("xlabel", "ylabel"), map(str, getattr(X, "columns", [])), strict=False)
    return check_array(X, dtype=float, input_name="X"), dict(names)


class View:
    """A model as the plane sees it: its last step, behind whatever steps come first."""

    def __init__(self, model: Any) -> None:
        self.model = model = getattr(model, "best_estimator_", model)
        self.last = model[-1] if isinstance(model, Pipeline) else model
        self.first = model[:-1] if isinstance(model, Pipeline) and len(model) > 1 else None
        self.classes = np.asarray(self.last.classes_)
        self.linear = self.first is None and getattr(self.last, "kernel", None) == "linear"
        # scikit-learn's SVMs cannot declare their curves.
        theirs = isinstance(self.last, SVC | NuSVC | LinearSVC)
        self.curves = MARGINS if theirs else getattr(self.last, "curves", ())

    def call(self, method: str, P: np.ndarray) -> np.ndarray:
        """Call a method of the last step on points of the plane."""
        rows: Any = P
        if hasattr(self.model, "feature_names_in_"):
            import pandas as pd

            rows = pd.DataFrame(P, columns=self.model.feature_names_in_)
        if self.first is not None:
            rows = self.first.transform(rows)
        return np.asarray(getattr(self.last, method)(rows))

    def support(self, X: np.ndarray) -> np.ndarray | None:
        """Return the support vectors, if the model has them and they can be placed in the plane."""
        last = self.last
        if self.first is None and hasattr(last, "support_vectors_"):
            return np.asarray(last.support_vectors_)
        if not hasattr(last, "support_"):
            return None
        # support_ numbers the training rows, so it says nothing about any other X.
        counts = [len(getattr(last, name, ())) for name in ("alpha_", "beta_", "labels_")]
        trained_on = last.shape_fit_[0] if hasattr(last, "shape_fit_") else sum(counts)
        return X[last.support_] if trained_on == len(X) else None


class Sketch:
    """The outline of each class's region, and the curves of each style and label."""

    def __init__(self) -> None:
        self.regions: dict[Any, Paths] = defaultdict(list)
        self.curves: dict[tuple[str, str], Paths] = defaultdict(list)
        self.boundary: Paths = []


def _by_prediction(view: View, grid: Grid, sketch: Sketch) -> None:
    """Trace any classifier, from its predictions alone."""
    predicted = view.call("predict", grid.points)
    for i, c in enumerate(view.classes):

        def inside(P: np.ndarray, c: Any = c) -> np.ndarray:
            return view.call("predict", P) == c

        mask = (predicted == c).astype(float)
        sketch.regions[c] = grid.sharpen(grid.region(mask, 0.5), inside)
        if i:  # every stretch of the boundary borders two classes, so one class can be skipped
            sketch.boundary += grid.sharpen(grid.contour(mask, 0.5), inside)


def _by_score(view: View, grid: Grid, sketch: Sketch) -> None:
    """Trace a binary classifier whose decision function is continuous."""
    f = view.call("decision_function", grid.points)
    minus, plus = view.classes
    sketch.regions[plus], sketch.regions[minus] = grid.region(f), grid.region(f, -np.inf, 0)
    sketch.boundary += grid.contour(f)
    for curve in view.curves:
        sketch.curves[curve.style, curve.label] += grid.contour(f, curve.level)


def _twin(view: View, grid: Grid, sketch: Sketch) -> None:
    """Trace two planes and the rule that the nearer wins."""
    twin, (minus, plus) = view.last, view.classes
    f = view.call("plane_values", grid.points)
    for i, sign in (1, "+"), (0, "-"):
        if not twin.flat_[i]:
            name = class_name(view.classes.tolist()[i], view.classes)
            noun = "plane" if twin.kernel == "linear" else "surface"
            sketch.curves["plane" + sign, f"{noun} of {name}"] = grid.contour(f[:, i])
            for curve in (curve for curve in view.curves if curve.plane == i):
                sketch.curves[curve.style, curve.label] += grid.contour(f[:, i], curve.level)
    if twin.flat_.all() or (twin.flat_.any() and twin.rule == "distance"):
        winner = view.call("predict", grid.points[-1:])[0]
        sketch.regions[winner] = grid.region(np.ones(len(f)))
        return

    # Class +1 wins where d2² - d1² = (d2 - d1)(d2 + d1) > 0, for signed distances d1 and d2.
    # Each factor is smooth, so tracing them apart keeps the crossing of the two branches sharp.
    d2, d1 = (f / twin.plane_units()).T
    a, b = d2 - d1, d2 + d1
    sketch.boundary += grid.contour(a) + grid.contour(b)
    if view.linear:
        *w, w0 = np.linalg.lstsq(np.column_stack([grid.points, np.ones(len(b))]), b, rcond=None)[0]
        for s in 1, -1:
            for c, t in (plus, s), (minus, -s):
                sketch.regions[c] += clip(grid.region(s * a), t * np.array(w), t * w0, closed=True)
    else:
        sketch.regions[plus] = grid.region(a * b)
        sketch.regions[minus] = grid.region(a * b, -np.inf, 0)


def _seam(predict: Function, edges: np.ndarray) -> Paths:
    """Return the stretches of the edges across which the prediction jumps."""
    start, along = edges[:, :1], edges[:, 1:] - edges[:, :1]
    t = np.linspace(0, 1, 81)[:, None]
    middles, aside = start + along * (t[1:] + t[:-1]) / 2, 1e-4 * along[..., ::-1] * [1, -1]
    left, right = np.split(predict(np.vstack([middles + aside, middles - aside]).reshape(-1, 2)), 2)
    return [
        points[[run.start, run.stop]]
        for points, jumps in zip(start + along * t, (left != right).reshape(-1, 80), strict=True)
        for run in runs(jumps)
    ]


def _cells(view: View, grid: Grid, sketch: Sketch) -> None:
    """Trace each cell's own model and cut it off at the cell's edges, where kSVM jumps."""
    ksvm, low, high = view.last, grid.points[0], grid.points[-1]
    cells = voronoi(ksvm.cluster_centers_, rectangle((low[0], high[0]), (low[1], high[1])))
    edges = {}
    for local, cell in ((m, c[0]) for m, c in zip(ksvm.estimators_, cells, strict=True) if c):
        sides = [
            (p, q)
            for p, q in zip(cell[:-1], cell[1:], strict=True)
            if np.abs((q - p) / (high - low)).max() > 1e-9
        ]
        for p, q in sides:
            middle = ((p + q) / 2 - low) / (high - low)
            if np.abs(middle - 0.5).max() < 0.5 - 1e-9:  # not part of the frame
                edges[tuple(middle.round(7))] = np.array([p, q])
        if len(local.classes_) == 1:
            sketch.regions[local.classes_[0]].append(cell)
            continue
        xlim, ylim = zip(cell.min(axis=0), cell.max(axis=0), strict=True)
        n = 10 + int(grid.n * np.abs(np.ptp(cell, axis=0) / (high - low)).max())
        part = _trace(View(local), Grid(xlim, ylim, min(n, grid.n)))
        for p, q in sides:
            w = (q - p)[::-1] * [-1, 1]  # points into the cell, whose outline runs anticlockwise
            part.boundary = clip(part.boundary, w, -w @ p)
            part.regions = {c: clip(r, w, -w @ p, closed=True) for c, r in part.regions.items()}
        sketch.boundary += part.boundary
        for c, region in part.regions.items():
            sketch.regions[c] += region
    if edges:
        sketch.curves["cell", "cell edge"] = list(edges.values())
        sketch.boundary += _seam(ksvm.predict, np.array(list(edges.values())))


def _trace(view: View, grid: Grid) -> Sketch:
    sketch, binary = Sketch(), len(view.classes) == 2
    if has_cells(view.model) and not hasattr(view.model, "feature_names_in_"):
        _cells(view, grid, sketch)
    elif has_cells(view.last) or not (binary and hasattr(view.last, "decision_function")):
        _by_prediction(view, grid, sketch)
    else:
        if view.linear:  # contours interpolate linearly, so the four corners give exact lines
            grid = Grid((grid.x[0], grid.x[-1]), (grid.y[0], grid.y[-1]), 2)
        (_twin if hasattr(view.last, "plane_units") else _by_score)(view, grid, sketch)
    return sketch


def model_panel(
    model: Any,
    X: ArrayLike,
    y: ArrayLike,
    title: str = "",
    *,
    regions: bool = True,
    boundary: bool = True,
    planes: bool = True,
    margins: bool = True,
    support: bool = True,
    cells: bool = True,
    data: bool = True,
    readouts: bool = True,
    size: ArrayLike | None = None,
    resolution: int = RESOLUTION,
    **options: Any,
) -> Panel:
    """Return a panel that shows a fitted classifier or pipeline with its training data.

    Each flag turns one layer off. ``size`` scales the points, ``resolution`` is the number of grid
    points along a side, and other keywords, such as ``xlim``, go to `Panel`.
    """
    check_is_fitted(model)
    (P, names), y, view = two_columns(X), np.asarray(y), View(model)
    spans = np.ptp(unedited(P), axis=0)
    comparable = bool(spans.max() <= 6 * spans.min() or not spans.all())
    panel = Panel.around(P, title, **{"equal": comparable} | names | options).fitted(model, P, y)
    if data:
        panel.data(P, y, size=size, classes=np.union1d(view.classes, y))
    sketch = _trace(view, panel.grid(resolution))
    if regions:
        classes = np.union1d(view.classes, y)
        for c, style in zip(classes, class_styles(classes), strict=True):
            panel.fill(sketch.regions.get(c, []), style, opacity=TINT)
    wanted = {"plane": planes, "margin": margins, "cell": cells}
    for (style, label), curves in sketch.curves.items():
        if wanted[style.rstrip("+-")]:
            panel.paths(curves, style, label=label)
    if boundary:
        panel.paths(sketch.boundary, "boundary", label="decision boundary")
    if cells and has_cells(view.model):
        panel.points(view.model.cluster_centers_, label="cell centre", shape="cross", size=1.4)
    vectors = view.support(P)
    if support and vectors is not None:
        panel.rings(vectors, size=1.9 * panel.marker_size(len(P)))
    if readouts:
        panel.readouts["training accuracy"] = f"{np.mean(view.call('predict', P) == y):.1%}"
        if vectors is not None:
            panel.readouts["support vectors"] = len(vectors)
        is_svm = view.linear and view.curves == MARGINS and len(view.classes) == 2
        if is_svm and view.last.coef_.any():
            panel.readouts["margin width"] = 2 / np.linalg.norm(view.last.coef_)
    return panel
