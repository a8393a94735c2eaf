"""Find the columns' names among the first lines of a text file or a worksheet."""

from __future__ import annotations

import re
from collections import Counter

import numpy as np
import pandas as pd

from .cells import is_number
from .request import Request, find, some

Rows = dict[int, list[str]]  # line number -> cells, for the first lines that are not empty

_UCI = re.compile(r"\.(data?|train|test)\b", re.I)  # such files have no line of names


def naming_line(rows: Rows, ask: Request) -> int | None:
    """Return the first line that names the label, or a feature of the first file."""
    keys = [ask.label, *(ask.like.feature_names[:1] if ask.like else ())]
    least = _usual_width(rows) // 2 + 1  # a title may name the label too
    for line, cells in rows.items():
        named = any(find(cells, key) for key in keys if isinstance(key, str))
        if named and sum(map(bool, cells)) >= least:
            return line
    return None


def _usual_width(rows: Rows) -> int:
    widths = Counter(sum(map(bool, cells)) for cells in rows.values())
    return max(widths, key=lambda width: (widths[width], width))


def _find_header(rows: Rows, ask: Request) -> int:
    full = _usual_width(rows)
    least = max(min(2, full), full - 1)  # a column of row numbers often has no name
    line = next(line for line, cells in rows.items() if sum(map(bool, cells)) >= least)
    below = [cells for other, cells in rows.items() if other > line]
    for j, cell in enumerate(rows[line]):
        if is_number(cell) or (cell and sum(cells[j : j + 1] == [cell] for cells in below) > 1):
            plain = all(map(is_number, rows[line])) and ask.sep == " "
            uci = plain or _UCI.search(ask.name) or "nameless" in ask.earlier
            if uci and not isinstance(ask.label, str):
                ask.notes.append(f"Line {line} looks like data, so the columns have no names.")
                ask.skip += [other for other in rows if other < line]
                return 0
            raise ValueError(
                f"Line {line} holds {cell!r}, which looks like data and not like a column's name. "
                "Pass header=False if the file has no names (and label=0 or label=-1 for the "
                f"first or last column), or the line that has them, as in header={line}."
            )
    return line


def find_names(rows: Rows, ask: Request) -> tuple[int, list[str]]:
    """Return the header's line, or 0 if there is none, and the names in it."""
    if not (rows := {line: cells for line, cells in rows.items() if line not in ask.skip}):
        raise ValueError(f"{ask.name} is empty.")
    asked = ask.header is not None
    line = int(ask.header or 0) if asked else naming_line(rows, ask) or _find_header(rows, ask)
    if not line:
        width = len(next(cells for line, cells in rows.items() if line not in ask.skip))
        names = ask.earlier.get("columns", [])
        if ask.like and len(names) == width + 1:
            names = [name for name in names if name != ask.like.label]
        ask.terms["nameless"] = True
        return 0, names if len(names) == width else [""] * width
    if line not in rows:
        raise ValueError(f"header={line}, but that line is empty. Lines are counted from 1.")
    if title := [" ".join(cells).strip() for other, cells in rows.items() if other < line]:
        ask.notes.append(f"The names are in line {line}. Ignored above them: {some(title)}.")
    return line, rows[line]


def full_names(names: list[str]) -> list[str]:
    """Call a column with no name ``column j``, and refuse two of one name."""
    names = [name or f"column {j + 1}" for j, name in enumerate(names)]
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise ValueError(f"Two columns are called {repeated[0]!r}. Rename one.")
    return names


def finish(table: pd.DataFrame, names: list[str], ask: Request) -> pd.DataFrame:
    """Name the columns, and take out empty rows, skipped lines and empty nameless columns."""
    filled = table.notna().to_numpy()
    table.columns = full_names(names)
    if ask.skip:
        ask.notes.append(f"Lines left out: {some(ask.skip)}.")
    rows = filled.any(axis=1) & ~table.index.isin(ask.skip)
    columns = filled.any(axis=0) | np.array(names, dtype=bool)
    return table if rows.all() and columns.all() else table.loc[rows, columns]
