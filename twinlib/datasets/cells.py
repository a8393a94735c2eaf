"""What a column of text cells means: numbers, words or gaps. Anything unclear is an error."""

from __future__ import annotations

import re
import unicodedata

import numpy as np
import pandas as pd

BLANK = {"", "?"}
MISSING = BLANK | {"na", "n/a", "n.a.", "#n/a", "nan", "null", "<na>"}
NO_NUMBER = MISSING | {"-", "--", "–", "—", ".", "none"}  # among words, these may be categories

_UNIT = re.compile(r"([+\-−]?)([$€£¥₫]?) ?([\d.,].*\d|\d) ?([^\d.,+\-]*)")
_STARTS_LIKE_A_NUMBER = re.compile(r"[<>=~≤≥(+\-−$€£¥₫' ]*[.,]?\d")


def _spelling(point: str, group: str) -> re.Pattern[str]:
    whole = rf"(\d+|[1-9]\d{{0,2}}([{group} '’]\d{{3}})+)"
    return re.compile(rf"[+\-−]?({whole}([{point}]\d*)?|[{point}]\d+)([eE][+\-]?\d+)?")


_NUMBER = {".": _spelling(".", ","), ",": _spelling(",", ".")}
_PLAIN = {".": str.maketrans("−", "-", ", '’"), ",": str.maketrans("−,", "-.", ". '’")}


def number(cell: str, decimal: str) -> float:
    """Return the number that a cell spells with this decimal mark, or NaN."""
    if not _NUMBER[decimal].fullmatch(cell):
        return np.nan
    return float(cell.translate(_PLAIN[decimal]))


def without_unit(cells: pd.Series) -> tuple[pd.Series, str]:
    """Take off a unit, such as % or kg, if every cell has the same one."""
    bare, units = {}, set()
    for cell in cells.unique():
        parts = _UNIT.fullmatch(cell)
        if not (parts and parts[2] + parts[4]):
            return cells, ""
        bare[cell] = parts[1] + parts[3]
        units.add(parts[2] + parts[4])
    return (cells.map(bare), units.pop()) if len(units) == 1 else (cells, "")


def find_decimal(columns: list[pd.Series], point_is_usual: bool) -> str:
    """Tell the decimal mark from cells such as 0,5 that can be read only one way.

    1,234 and 1.234 can be read both ways, and settle nothing. The exception is 1.234 where
    the point is usual: in a comma-separated file or a workbook.
    """
    seen: dict[str, str] = {}
    for column in columns:
        for line, cell in without_unit(column.drop_duplicates())[0].items():
            if "," in cell or ("." in cell and "." not in seen):
                marks = "".join(mark for mark in ".," if _NUMBER[mark].fullmatch(cell))
                if marks == ".," and "." in cell and point_is_usual:
                    marks = "."
                if marks not in seen:
                    seen[marks] = f"{cell!r} (line {line}, column {column.name!r})"
    if "." in seen and "," in seen:
        raise ValueError(
            f"The file has both decimal marks: {seen['.']} and {seen[',']}. Pass decimal=',' "
            "or decimal='.' if the other groups thousands, name a column of codes in "
            "categorical=[...], or correct the file."
        )
    if ".," in seen and "." not in seen and "," not in seen:
        raise ValueError(
            f"The mark in {seen['.,']} may set off decimals or thousands, and no other cell "
            "settles it. Pass decimal='.' or decimal=','."
        )
    return "," if "," in seen else "."


def looks_numeric(cells: pd.Series) -> bool:
    """Say whether a column may be meant as numbers: one cell is, or most start like one."""
    distinct = cells.unique()
    if any(pattern.fullmatch(cell) for cell in distinct for pattern in _NUMBER.values()):
        return True
    return 2 * sum(bool(_STARTS_LIKE_A_NUMBER.match(cell)) for cell in distinct) > len(distinct)


def numbers(cells: pd.Series, decimal: str) -> pd.Series:
    """Convert a column, or name the first cell that is not a number."""
    values = pd.Series([number(cell, decimal) for cell in cells.tolist()], cells.index, float)
    if len(bad := cells[~np.isfinite(values)]):
        line, cell, name = bad.index[0], bad.iloc[0], cells.name
        raise ValueError(
            f"Column {name!r} looks numeric, but {cell!r} in line {line} is not a number "
            f"({len(bad)} of its {len(cells)} values are not). Correct the file, or pass "
            f"missing=[{cell!r}] if it marks a gap, skip=[{line}] to leave the line out, "
            f"categorical=[{name!r}] if the column holds categories, or drop=[{name!r}]."
        )
    return values


def check_spelling(cells: pd.Series) -> None:
    """Refuse words that differ only in capitals, width or a full stop: one category, or two?"""
    words = cells.drop_duplicates()
    folded = words.map(lambda word: unicodedata.normalize("NFKC", word).casefold().rstrip("."))
    if len(again := words[folded.duplicated()]):
        first = words[folded == folded[again.index[0]]].iloc[0]
        raise ValueError(
            f"Column {cells.name!r} has both {first!r} and {again.iloc[0]!r} (line "
            f"{again.index[0]}). Spell them alike, or pass categorical=[{cells.name!r}] to keep "
            "them apart."
        )
