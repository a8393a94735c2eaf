"""From a table of text cells to features and labels, with a note of each decision."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from . import cells as rules
from .dataset import Dataset
from .grid import tidy

# What people call a column of row numbers; pandas saves its own with no name, as column 1.
ROW_NUMBERS = {"column 1", "unnamed: 0", "id", "index", "row", "no", "no.", "#", "stt"}


def some(items: Sequence[object], limit: int = 12) -> str:
    """List the first few items of what may be a long list."""
    more = f" and {len(items) - limit} more" if len(items) > limit else ""
    return ", ".join(map(repr, items[:limit])) + more


def to_dataset(
    table: pd.DataFrame,
    *,
    name: str,
    notes: list[str],
    label: Any,
    like: Dataset | None,
    decimal: str | None,
    point_is_usual: bool,
    missing: list[str | float],
    categorical: list[str | int],
    drop: list[str | int],
    drop_unlabelled: bool,
) -> Dataset:
    """Interpret a table whose index is the line number. The arguments are those of `read`."""
    absent = label is False or np.ndim(label) or (like and label not in table)
    target = "" if absent else _column(table, label, "label")
    literal = {_column(table, key, "categorical") for key in categorical}
    dropped = {_column(table, key, "drop") for key in drop}
    extra = {tidy(mark).casefold() for mark in missing}
    codes = [value for mark in extra if np.isfinite(value := rules.number(mark, "."))]

    def present(column: str, marks: set[str]) -> pd.Series:
        marks = (rules.BLANK if column in literal else marks) | extra
        return table[column][np.array([cell.casefold() not in marks for cell in table[column]])]

    labels = present(target, rules.MISSING) if target else table.iloc[:, 0]
    if unlabelled := table.index.difference(labels.index).tolist():
        if not drop_unlabelled or labels.empty:
            raise ValueError(
                f"The label {target!r} is missing in {len(unlabelled)} of {len(table)} rows (line "
                f"{some(unlabelled)}). Fill it in, or pass drop_unlabelled=True to leave those "
                f"rows out. If a mark such as NA is a class, pass categorical=[{target!r}]."
            )
        notes.append(f"Lines left out for want of a label: {some(unlabelled)}.")
        table = table.loc[labels.index]
    y = np.asarray(label) if np.ndim(label) else None
    if target:
        y = _labels(labels, target in literal)
        notes.append(f"The label is {target!r}, with classes {some(np.unique(y).tolist())}.")

    features = [column for column in table if column != target and column not in dropped]
    if like:
        features = [_column(table, column, "like") for column in like.feature_names]
        literal |= {features[j] for j in like.categories}
    filled = {column: present(column, rules.NO_NUMBER) for column in features}
    numeric = [c for c in features if c not in literal and rules.looks_numeric(filled[c])]
    decimal = decimal or rules.find_decimal([filled[c] for c in numeric], point_is_usual)
    if decimal == ",":
        notes.append("The decimal mark is a comma, so 1,5 is one and a half and 1.500 is 1500.")

    X: dict[str, pd.Series] = {}
    categories: dict[int, tuple[str, ...]] = {}
    for column in features:
        if like and len(X) in like.categories:
            categories[len(X)] = levels = like.categories[len(X)]
            words = present(column, rules.MISSING)
            if new := sorted(set(words) - set(levels)):
                notes.append(f"Column {column!r} has new categories, read as missing: {some(new)}.")
            X[column] = words.map({word: i for i, word in enumerate(levels)}).astype(float)
        elif like:
            X[column] = rules.numbers(rules.without_unit(filled[column])[0], decimal)
        elif filled[column].empty:
            notes.append(f"Column {column!r} is left out: it has no values.")
        elif column in numeric:
            bare, unit = rules.without_unit(filled[column])
            values = rules.numbers(bare, decimal)
            if unit:
                notes.append(f"Column {column!r} is read as numbers, without its {unit!r}.")
            if len(values) >= 10 and (np.diff(values) == 1).all():
                if column.casefold() in ROW_NUMBERS and "column 2" not in table:
                    notes.append(f"Column {column!r} is left out: it numbers the rows.")
                    continue
                notes.append(
                    f"Column {column!r} counts up in ones. If it only numbers the rows, pass "
                    f"drop=[{column!r}]: in a sorted file it gives the class away."
                )
            X[column] = values[~values.isin(codes)]
        else:
            words = present(column, rules.MISSING)
            if column not in literal and len(words) >= 10 and words.is_unique:
                notes.append(f"Column {column!r} is left out: no two rows share a value.")
                continue
            if column not in literal:
                rules.check_spelling(words)
            categories[len(X)] = levels = tuple(sorted(words.unique()))
            X[column] = words.map({word: i for i, word in enumerate(levels)})
            notes.append(f"Column {column!r} is categorical: {some(levels)}.")
    if not X:
        raise ValueError(
            f"No feature is left beside the label {target!r}. If the columns have run together, "
            "pass the separator as sep=."
        )

    gaps = Counter(cell for column in X for cell in table[column].drop(X[column].index))
    if gaps:
        marks = ", ".join(
            f"{n} written {cell!r}" if cell else f"{n} empty" for cell, n in gaps.most_common()
        )
        notes.append(f"Missing values: {marks}.")
    return Dataset(
        name=name,
        X=pd.DataFrame(X, index=table.index).to_numpy(dtype=float, copy=True),
        y=y,
        feature_names=tuple(X),
        categories=categories,
        notes=tuple(notes),
        label=target or getattr(label, "name", None),
    )


def _column(table: pd.DataFrame, key: str | int, argument: str) -> str:
    names: list[str] = list(table.columns)
    if isinstance(key, str):
        alike = [name for name in names if name.casefold() == tidy(key).casefold()]
        if tidy(key) in alike or len(alike) == 1:
            return tidy(key) if tidy(key) in alike else alike[0]
    elif isinstance(key, int | np.integer) and -len(names) <= key < len(names):
        return names[key]
    raise ValueError(
        f"{argument}: there is no column {key!r}. The columns are {some(names, 40)}. "
        "If those are not the names, set header= to their line or sep= to the separator."
    )


def _labels(cells: pd.Series, literal: bool) -> np.ndarray:
    """Return whole numbers as integers, so that 1, +1 and 1.0 are one class; or else text."""
    if not literal:
        whole = cells.str.extract(r"^([+-]?\d{1,18})(?:[.,]0{1,2})?$")[0]
        if whole.notna().all():
            return whole.map(int).to_numpy(dtype=int)
        rules.check_spelling(cells)
    return cells.to_numpy().astype(str)
