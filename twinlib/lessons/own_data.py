"""The example files, the forms and the explorer of the chapter "Your own data"."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold

from twinlib import PSVM, datasets
from twinlib.compare.export import spreadsheet_text
from twinlib.datasets.cells import is_number
from twinlib.explore import Explorer, Panel, Scene, Slider
from twinlib.lessons.file_form import FileForm, Forgotten

FORGOTTEN = Forgotten()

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


def new_file() -> bytes:
    """Return six Hungarian patients: no diagnosis, commas, and the columns in another order."""
    heart, rows = datasets.load("heart"), np.linspace(303, 596, 6, dtype=int)
    table = pd.DataFrame(heart.X[rows], pd.Index(rows + 1, name="id"), list(_COLUMNS))
    table = table.replace({name: words for name, words in _COLUMNS.items() if words})
    return table.iloc[:, ::-1].to_csv(float_format="%g").encode()


@cache  # so that an upload outlasts Run All
def training_form(path: str | Path | None = None) -> FileForm:
    """Return the form for the file to learn from. Without a path it starts with the example."""
    return FileForm(path) if path else FileForm(example_file(), "example.csv")


@cache
def prediction_form(path: str | Path | None = None) -> FileForm:
    """Return the form for the file to be predicted."""
    source, name = (path, None) if path else (new_file(), "new-patients.csv")
    return FileForm(source, name, labelled=False)


def named(data: datasets.Dataset) -> str:
    """Name a file and its label in Markdown, as code so that they stay text."""
    words = (" ".join(str(x).replace("`", "'").split()) for x in (data.name, data.label))
    return " with the label ".join("`" + text + "`" for text in words)


def save(predicted: Any, new: datasets.Dataset, like: datasets.Dataset) -> None:
    """Write the predictions as CSV, beside each row's line and the columns that were not used."""
    columns = [("line", new.lines), *new.left_out.items()]
    columns += [(new.label, new.y)] * (new.y is not None) + [(f"predicted {like.label}", predicted)]
    table = pd.concat([pd.Series(cells, name=name) for name, cells in columns], axis=1)

    def safe(cell: Any) -> Any:
        return spreadsheet_text(cell) if isinstance(cell, str) and not is_number(cell) else cell

    path = Path(f"{Path(new.name).stem}-predicted.csv")
    table.map(safe).rename(columns=safe).to_csv(path, index=False, encoding="utf-8-sig")
    print(f"Learnt {like.label!r} from {like.name} and predicted it for {new.name}.")
    print(f"Saved {len(table):,} rows in {path}. It begins:")
    print(table.head(6).to_string(index=False, max_cols=6))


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
