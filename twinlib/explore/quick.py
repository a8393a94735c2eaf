"""One call to see your own model on your own data."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from sklearn.base import clone

from .controls import Choice, Control, Slider
from .explorer import Explorer
from .figure import draw_legend, draw_panel
from .models import model_panel, two_columns
from .scene import Panel


def _control(key: str, values: Any, current: Any) -> Control:
    if isinstance(values, Control):
        return values
    if isinstance(values, str) or not np.iterable(values):
        raise TypeError(f"Give a list of values to try, as in {key}=[{values!r}].")
    values = list(values)
    numeric = all(isinstance(v, int | float | np.number) and type(v) is not bool for v in values)
    control = (Slider if numeric else Choice)(key.rpartition("__")[2], values)
    try:
        control.start = control.index(current)
    except ValueError:
        control.start = len(values) // 2 if numeric else 0
    return control


def explore(
    estimator: Any,
    X: ArrayLike,
    y: ArrayLike,
    *,
    name: str = "model",
    caption: str = "",
    alt: str = "The data, with the region that the model gives to each class.",
    **parameters: Any,
) -> Explorer:
    """Return an explorer that refits a classifier or pipeline as its parameters change.

    X has two columns. Each further keyword names a parameter, as ``set_params`` would, and gives
    a list of values or a control. The estimator itself is not changed.

    >>> from twinlib import SVM
    >>> explorer = explore(SVM(), [[0, 0], [2, 0]], ["no", "yes"], C=[0.1, 1, 10])
    >>> [round(float(s.panels[0].readouts["margin width"]), 2) for _, s in explorer.scenes()]
    [10.0, 2.0, 2.0]
    """
    P, labels = two_columns(X)
    columns, estimator = getattr(X, "columns", None), clone(estimator)
    known = estimator.get_params()
    if unknown := [key for key in parameters if key not in known]:
        raise ValueError(
            f"{type(estimator).__name__} has no parameter {unknown[0]!r}. "
            f"It has {', '.join(known)}."
        )
    # One seed throughout, so that only the controls change the picture.
    seeds = {key: 0 for key, v in known.items() if key.endswith("random_state") and v is None}
    by_name = columns is not None and hasattr(estimator, "steps")  # steps may select by name
    frame: Any = type(X)

    def fit(X: np.ndarray, y: np.ndarray, **values: Any) -> Panel:
        model = clone(estimator).set_params(**seeds | values)
        model.fit(frame(X, columns=columns) if by_name else X, y)
        return model_panel(model, X, y, **labels)

    controls = {key: _control(key, values, known[key]) for key, values in parameters.items()}
    return Explorer(fit, controls, name=name, caption=caption, alt=alt, points=(P, y))


def plot_model(
    model: Any,
    X: ArrayLike,
    y: ArrayLike,
    ax: Axes | None = None,
    *,
    legend: bool = True,
    **options: Any,
) -> Axes:
    """Draw a fitted classifier and its training data on matplotlib axes, and return the axes.

    Further keywords go to `model_panel`.
    """
    panel = model_panel(model, X, y, **options)
    if ax is None:
        import matplotlib.pyplot as plt

        ax = plt.subplots(layout="constrained")[1]
    draw_panel(panel, ax, ax.bbox.width / ax.figure.dpi)
    if legend:
        draw_legend(ax, [panel], framealpha=0.85)
    return ax
