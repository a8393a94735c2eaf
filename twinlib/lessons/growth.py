"""The recorded scores and times as the rows grow, for the chapter on choosing a method."""

from typing import Any

import numpy as np
import pandas as pd

from twinlib.explore import Choice, Explorer, Panel, Scene
from twinlib.lessons import recorded

REFERENCE = "RBF SVM"


def table(key: str) -> pd.DataFrame:
    """Return "scores", or the seconds to "fit" or to "predict", by task and number of rows."""
    columns: dict[str, dict[tuple[str, int], float]] = {}
    for task in recorded("growth")["sets"].values():
        for method, points in task["methods"].items():
            values = {(task["title"], point["rows"]): np.mean(point[key]) for point in points}
            columns.setdefault(method, {}).update(values)
    frame = pd.DataFrame(columns).sort_index()
    return frame.round(1) if key == "scores" else frame


def curves() -> Explorer:
    """One method beside the RBF SVM, as the training rows of one task grow."""
    tasks = recorded("growth")["sets"].values()
    titles = {f"{task['title']} ({task['features']} features)": task["title"] for task in tasks}
    charts = [
        (table("scores"), "Score", "balanced accuracy (%)"),
        (table("fit"), "Time to fit", "seconds"),
        (1e6 * table("predict"), "Time to predict", "microseconds a row"),
    ]

    def scene(task: str, method: str) -> Scene:
        panels = []
        for frame, title, unit in charts:
            low, high = frame.min(axis=None), frame.max(axis=None)
            axis: dict[str, Any] = {"ylim": (low / 2, 2 * high), "ylog": True}
            if title == "Score":
                axis = {"ylim": (50, 100)}
            panel = Panel(title, xlabel="training rows", ylabel=unit, xlog=True, **axis)
            lines = {name: column.dropna() for name, column in frame.loc[task].items()}
            paths = [np.column_stack([line.index, line]) for line in lines.values()]
            panel.paths(paths, "muted", width=1, opacity=0.45, label="the others")
            for style, name in enumerate([REFERENCE, method]):
                panel.line(lines[name].index, lines[name], style, markers=True, label=name)
            panels.append(panel)
        return Scene(*panels)

    methods = [name for name in charts[0][0] if name != REFERENCE]
    return Explorer(
        scene,
        {"task": Choice("data", titles, "Forest"), "method": Choice("method", methods, "kSVM")},
        name="which-method-growth",
        caption="Each tuned method's score and processor times, as recorded, against the number "
        "of training rows. The rows and the times are on logarithmic axes.",
        alt="Three line charts set one method beside the RBF SVM as the training rows grow: the "
        "score, the time to fit and the time to predict.",
    )
