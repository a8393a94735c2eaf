"""From a text file or a worksheet to a table of text cells that remembers its line numbers."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections import Counter
from itertools import islice
from zipfile import BadZipFile

import pandas as pd

Rows = dict[int, list[str]]  # line number -> cells; empty lines are left out

# In a tie the earlier one wins: commas also turn up inside numbers and phrases.
SEPARATORS = ("\t", ";", "|", ",")


def tidy(cell: object) -> str:
    """Trim stray spaces, and spell accented letters one way (Vietnamese has two)."""
    text = str(cell)
    if not text.isprintable():
        text = re.sub("[\0\u200b\ufeff]", "", text)
    return " ".join(unicodedata.normalize("NFC", text).split())


def find_separator(text: str) -> str:
    """Pick the separator that cuts the most of the first lines into equally many cells."""

    def agreeing_lines(sep: str) -> int:
        lines = (line for line in io.StringIO(text, newline=None) if line.strip())
        # A quoted cell may hold any separator, so take those out before counting.
        sample = re.sub(r'"[^"]*"', "", "".join(islice(lines, 200))).split("\n")
        counts = Counter(line.count(sep) for line in sample if sep in line)
        return max(counts.values(), default=0)

    best = max(SEPARATORS, key=agreeing_lines)
    return best if agreeing_lines(best) > 1 or " " not in text else " "


def text_rows(text: str, sep: str) -> Rows:
    """Split delimited text. `csv` keeps a short row short, where pandas would pad it unseen."""
    if len(sep) != 1:
        raise ValueError(f"sep must be one character, such as ';' or '\\t'; got {sep!r}.")
    lines = (line.strip() + "\n" if sep == " " else line for line in io.StringIO(text, None))
    reader = csv.reader(lines, delimiter=sep, skipinitialspace=True)
    rows, line = {}, 1
    try:
        for cells in reader:
            if any(
                cell.count("\n") and cell.count(sep) >= max(1, len(cells) - 1) for cell in cells
            ):
                raise csv.Error("a quotation mark is not closed, and swallows the next lines")
            if any(tidied := [tidy(cell) for cell in cells]):
                rows[line] = tidied
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"Line {line} cannot be read: {error}. Correct the file.") from error
    return rows


def sheet_rows(
    content: bytes, sheet: str | None, label: str | int, decimal: str | None
) -> tuple[Rows, list[str]]:
    """Read the sheet asked for, or the only one that names the label. Also return notes."""
    try:
        sheets = pd.read_excel(
            io.BytesIO(content), None, header=None, dtype=object, na_filter=False, engine="openpyxl"
        )
    except (BadZipFile, KeyError, OSError) as error:
        raise ValueError(f"This is not an xlsx workbook ({error}). Save it again.") from error
    filled = {
        name: rows
        for name, frame in sheets.items()
        if (rows := frame_rows(frame.to_numpy().tolist(), decimal))
    }
    if not filled:
        return {}, []
    fitting = [name for name, rows in filled.items() if _line_naming(rows, label)] or list(filled)
    if sheet is None and len(fitting) == 1:
        sheet = fitting[0]
    if sheet not in filled:
        raise ValueError(f"The workbook has the sheets {list(filled)}: choose one with sheet=.")
    notes = [f"Of the sheets {list(filled)}, only {sheet!r} is read."] if len(filled) > 1 else []
    return filled[sheet], notes


def frame_rows(values: list[list[object]], decimal: str | None) -> Rows:
    """Write cells that already have types as text, so that all formats are read by one rule."""

    def text(cell: object) -> str:
        if pd.isna(cell):
            return ""
        return str(cell).replace(".", decimal or ".") if isinstance(cell, float) else tidy(cell)

    rows = ([text(cell) for cell in row] for row in values)
    return {line: row for line, row in enumerate(rows, start=1) if any(row)}


def _usual_width(rows: Rows) -> int:
    widths = Counter(sum(map(bool, cells)) for cells in islice(rows.values(), 200))
    return max(widths, key=lambda width: (widths[width], width))


def _line_naming(rows: Rows, label: str | int) -> int | None:
    if isinstance(label, str):
        least = max(2, _usual_width(rows) // 2 + 1)  # a title may name the label too
        for line, cells in islice(rows.items(), 200):
            if label.casefold() in map(str.casefold, cells) and sum(map(bool, cells)) >= least:
                return line
    return None


def find_header(rows: Rows, label: str | int) -> int:
    """Return the header's line: the first to name the label, or else the first full line."""
    if line := _line_naming(rows, label):
        return line
    top, full = dict(islice(rows.items(), 200)), _usual_width(rows)
    least = max(min(2, full), full - 1)  # a column of row numbers often has no name
    line = next(line for line, cells in top.items() if sum(map(bool, cells)) >= least)
    below = [cells for other, cells in top.items() if other > line]
    for j, cell in enumerate(top[line]):
        repeats = cell and sum(cells[j : j + 1] == [cell] for cells in below) > 1
        if repeats or re.fullmatch(r"[+-]?[.,]?\d[\d.,eE+-]*", cell):
            raise ValueError(
                f"Line {line} holds {cell!r}, which looks like data and not like a column's name. "
                "Pass header=False if the file has no names (and label=0 or label=-1 for the "
                f"first or last column), or the line that has them, as in header={line}."
            )
    return line


def table(rows: Rows, header: int | None) -> pd.DataFrame:
    """Return the rows below the header, indexed by line. A column with no name is ``column j``."""
    if header is not None and header not in rows:
        raise ValueError(f"header={header}, but that line is empty. Lines are counted from 1.")
    body = {line: cells for line, cells in rows.items() if line > (header or 0)}
    if not body:
        raise ValueError("The file has column names but no rows of data.")
    first = header or next(iter(body))
    names = rows[header] if header else [""] * len(rows[first])
    width = len(names)
    named = max((j + 1 for j, name in enumerate(names) if name), default=width)
    for line, cells in body.items():
        if len(cells) < named or any(cells[width:]):
            raise ValueError(
                f"Line {line} has {len(cells)} cells where line {first} has {width}; it begins "
                f"{cells[0]!r}. Correct it, or pass skip=[{line}] to leave it out. If many lines "
                "are like that, set sep= to the separator or header= to the line of names."
            )
    if repeated := [name for name, count in Counter(names).items() if name and count > 1]:
        raise ValueError(f"Two columns are called {repeated[0]!r}. Rename one in line {first}.")
    frame = pd.DataFrame(
        [(cells + [""] * width)[:width] for cells in body.values()],
        index=list(body),
        columns=[name or f"column {j + 1}" for j, name in enumerate(names)],
        dtype=object,
    )
    return frame.loc[:, [bool(name) for name in names] | (frame != "").any().to_numpy()]
