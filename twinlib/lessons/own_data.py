"""The example file and the explorer of the chapter "Your own data"."""

from functools import cache

import numpy as np
from ipywidgets import FileUpload
from sklearn.model_selection import StratifiedKFold

from twinlib import PSVM, datasets
from twinlib.explore import Explorer, Panel, Scene, Slider

# The heart set's columns, as a clinic might name them, and the words behind their codes
_COLUMNS: dict[str, dict[int, str]] = {
    "age": {},
    "sex": {0: "female", 1: "male"},
    "chest pain": {1: "typical", 2: "atypical", 3: "non-anginal", 4: "none"},
    "blood pressure": {},
    "cholesterol": {},
    "high blood sugar": {0: "no", 1: "yes"},
    "ECG": {0: "normal", 1: "ST-T change", 2: "hypertrophy"},
    "peak heart rate": {},
    "exercise angina": {0: "no", 1: "yes"},
    "ST depression": {},
    "ST slope": {1: "up", 2: "flat", 3: "down"},
    "vessels": {},
    "thallium scan": {3: "normal", 6: "fixed", 7: "reversible"},
}


def example_file() -> bytes:
    """Return the heart set's 303 Cleveland patients as a European spreadsheet would save them."""
    heart = datasets.load("heart")
    lines = ["Heart patients, Cleveland", "", ";".join(["id", *_COLUMNS, "diagnosis"])]
    for i, (row, label) in enumerate(zip(heart.X[:303], heart.y, strict=False), start=1):
        cells = [
            "?" if np.isnan(value) else words.get(value, f"{value:g}".replace(".", ","))
            for value, words in zip(row, _COLUMNS.values(), strict=True)
        ]
        lines.append(";".join([str(i), *cells, "disease" if label else "healthy"]))
    return "\r\n".join(lines).encode("utf-8-sig")


def uploaded(button: FileUpload) -> tuple[bytes, str]:
    """Return the content and the name of the file that an upload button holds."""
    if isinstance(button.value, dict):  # ipywidgets 7, which Colab has
        ((name, file),) = button.value.items()
        return file["content"], name
    (file,) = button.value
    return bytes(file.content), file.name


@cache
def coin_scores(draw: int) -> tuple[np.ndarray, np.ndarray]:
    """Score 64 random settings of a PSVM on 60 rows whose labels say nothing about them.

    Return each setting's cross-validated accuracy and its accuracy on 1000 new rows, in %.
    """
    rng = np.random.default_rng(draw)
    X, y = rng.normal(size=(60, 2)), np.arange(60) % 2
    X_new, y_new = rng.normal(size=(1000, 2)), np.arange(1000) % 2
    folds = list(StratifiedKFold(3).split(X, y))
    validated, fresh = [], []
    for C, gamma in 10 ** rng.uniform([-1, -1.5], [4, 1.5], size=(64, 2)):
        model = PSVM(C=C, kernel="rbf", gamma=gamma)
        right = [model.fit(X[fit], y[fit]).predict(X[held]) == y[held] for fit, held in folds]
        validated.append(100 * np.mean(right))
        fresh.append(100 * np.mean(model.fit(X, y).predict(X_new) == y_new))
    return np.array(validated), np.array(fresh)


def lucky_setting() -> Explorer:
    """The best of many cross-validated scores flatters a model that has learnt nothing."""

    def scene(budget: int, draw: int) -> Scene:
        validated, fresh = coin_scores(draw)
        tried, best = np.arange(1, budget + 1), int(validated[:budget].argmax())
        panel = Panel(xlabel="setting number", ylabel="accuracy, %", xlim=(0, 66), ylim=(25, 75))
        panel.hline(50, label="guessing")
        scores = np.column_stack([tried, validated[:budget]])
        panel.points(scores, "plus", size=0.8, label="cross-validated score")
        panel.rings(scores[best], label="the winner")
        panel.segments(scores[best], [best + 1, fresh[best]], "slack")
        panel.points([best + 1, fresh[best]], "minus", size=1.2, label="the winner on new rows")
        readouts = {
            "winner, cross-validated": f"{validated[best]:.1f}%",
            "winner, on new rows": f"{fresh[best]:.1f}%",
        }
        return Scene(panel, readouts=readouts)

    return Explorer(
        scene,
        {
            "budget": Slider("Settings tried", [1, 2, 4, 8, 16, 32, 64], 64),
            "draw": Slider("Data set", [1, 2, 3, 4], 1),
        },
        name="own-data-lucky-setting",
        caption="A kernel PSVM tuned on 60 rows whose labels have nothing to do with their "
        "features. Each dot is one setting of C and γ.",
        alt="Cross-validated accuracies of many settings scatter around 50%. The highest is "
        "ringed, and a line drops from it to the same model's accuracy on new rows, near 50%.",
    )
