"""Check the data before hundreds of fits are spent on them."""

from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.utils import check_array

from twinlib.compare.search import MAX_CATEGORIES
from twinlib.datasets import Dataset

MIN_CLASS_ROWS = 3  # one to fit, one to tune and one to test


def as_dataset(X: Any, y: Any) -> Dataset:
    """Turn any accepted X and y into a Dataset."""
    if isinstance(X, Dataset):
        data = X if y is None else replace(X, y=np.asarray(y))
    elif y is None:
        raise ValueError("Give the labels y, or a Dataset from twinlib.datasets.read or load.")
    elif hasattr(X, "columns"):
        data = _from_frame(X, np.asarray(y))
    else:
        rows = check_array(X, dtype=float, ensure_all_finite=False)
        names = tuple(f"x{j + 1}" for j in range(rows.shape[1]))
        data = Dataset(name="data", X=rows, y=np.asarray(y), feature_names=names)

    if data.y.shape != (len(data.X),):
        raise ValueError(f"X has {len(data.X)} rows, but y has shape {data.y.shape}.")
    if len(infinite := np.argwhere(np.isinf(data.X))):
        i, j = infinite[0]
        raise ValueError(f"Feature {data.feature_names[j]!r} is infinite in row {i}.")
    gaps = [i for i, c in enumerate(data.y) if c is None or str(c) == "<NA>" or c != c]
    if gaps:
        raise ValueError(f"{len(gaps)} labels are missing, the first in row {gaps[0]}.")
    return data


def _from_frame(frame: Any, y: np.ndarray) -> Dataset:
    import pandas as pd

    X, categories = np.empty(frame.shape), {}
    for j, (name, column) in enumerate(frame.items()):
        if pd.api.types.is_numeric_dtype(column):
            X[:, j] = column.to_numpy(dtype=float, na_value=np.nan)
            continue
        if column.dtype != "category" and pd.to_numeric(column, errors="coerce").notna().any():
            raise ValueError(
                f"Column {name!r} holds numbers or dates but is not numeric. Convert it, mark it "
                "with astype('category'), or pass the frame through twinlib.datasets.read."
            )
        codes, words = pd.factorize(column, sort=True)
        X[:, j], categories[j] = np.where(codes < 0, np.nan, codes), tuple(map(str, words))
    names = tuple(map(str, frame.columns))
    return Dataset(name="data", X=X, y=y, feature_names=names, categories=categories)


def without_rare_classes(data: Dataset, allowed: bool) -> tuple[Dataset, list[str]]:
    """Refuse classes too small to cross-validate, or leave them out with a note."""
    classes, labels, counts = np.unique(data.y, return_inverse=True, return_counts=True)
    rare = counts < MIN_CLASS_ROWS
    if len(classes) < 2:
        raise ValueError(f"There is only one class, {classes.tolist()}; a comparison needs two.")
    if len(classes) > max(20, len(labels) / 10) and rare.mean() > 0.5:
        raise ValueError(
            f"The label has {len(classes)} different values in {len(labels)} rows, so it looks "
            "like a measurement or an identifier, not a class. Choose another label column."
        )
    if not rare.any():
        return data, []
    sizes = dict(zip(classes[rare].tolist(), counts[rare].tolist(), strict=True))
    if not allowed or (~rare).sum() < 2:
        raise ValueError(
            f"A class needs {MIN_CLASS_ROWS} rows (to fit, to tune and to test), and these have "
            f"fewer: {sizes}. Check their spelling, merge them with another class or add rows."
            + (" Or pass drop_rare=True to leave them out." if (~rare).sum() >= 2 else "")
        )
    kept = ~rare[labels]
    data = replace(data, X=data.X[kept], y=data.y[kept], n_train=None)
    return data, [f"Classes left out as too small, with their rows: {sizes}."]


def remarks(data: Dataset) -> list[str]:
    """Point out what in the data would make the scores mislead."""
    notes = []
    classes, counts = np.unique(data.y, return_counts=True)
    if counts.min() < 20:
        notes.append(
            f"Class {classes.tolist()[counts.argmin()]!r} has only {counts.min()} rows, "
            "so the scores are rough."
        )
    copies = len(data.X) - len({row.tobytes() for row in data.X})
    if copies > 0.05 * len(data.X):
        notes.append(
            f"{copies} of {len(data.X)} rows repeat another row's features. If they are copies of "
            "one record, remove them: a model is then tested on rows that it has seen."
        )
    for j, words in data.categories.items():
        if len(words) > MAX_CATEGORIES:
            notes.append(
                f"{data.feature_names[j]!r} has {len(words)} categories; all but the "
                f"{MAX_CATEGORIES - 1} commonest are treated as one."
            )
    return notes
