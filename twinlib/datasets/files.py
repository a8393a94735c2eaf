"""Read a user's own file into a `Dataset`."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.datasets import load_svmlight_file

from .dataset import Dataset

MAX_DENSE_BYTES = 2**30
_LIBSVM_LINE = re.compile(r"^[ \t]*[+-]?[\d.,]+[ \t]+(qid:\d+[ \t]+)?\d+:[^\s:,;]+(\s|$)", re.M)

Columns = str | int | Iterable[str | int]


def read(
    source: Any,
    label: Any = None,
    *,
    like: Dataset | None = None,
    filename: str | None = None,
    encoding: str = "utf-8-sig",
    sep: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
    sheet: str | None = None,
    missing: str | float | Iterable[str | float] = (),
    categorical: Columns = (),
    drop: Columns = (),
    skip: int | Iterable[int] = (),
    drop_unlabelled: bool = False,
) -> Dataset:
    """Read a CSV, TSV, xlsx or LIBSVM file.

    Whatever was decided for you is listed in the result's ``notes``. Whatever could be read
    in two ways raises a `ValueError` that names the line and the argument that settles it.

    Parameters
    ----------
    source : path, bytes, binary file or DataFrame
        The file, or its contents as an upload delivers them.
    label : str or int
        The name of the column of classes, or its position (0 is the first, -1 the last).
        A LIBSVM file always has its label first. False means that there is none. With a
        DataFrame it may also be the labels themselves, one a row.
    like : Dataset, optional
        A file read earlier. This one gets the same columns and codes, and needs no label.
    filename : str, optional
        The name that uploaded bytes came with; ``.xlsx`` marks a workbook.
    encoding : str
        The encoding of a text file. The default is UTF-8, with or without a byte-order mark.
    sep : str, optional
        The separator. By default a comma, semicolon, tab, bar or spaces, whichever fits.
    decimal : {".", ","}, optional
        The decimal mark; the other one may group thousands. By default told from the numbers.
    header : int or False, optional
        The line of column names, counted from 1, or False if there is none.
    sheet : str, optional
        The worksheet, needed if several hold something.
    missing : list
        Marks of a missing value besides an empty cell, ``?``, ``NA``, ``NaN`` and the like.
    categorical : list of columns
        Columns whose cells are categories exactly as spelled, even numbers or ``NA``.
    drop : list of columns
        Columns to leave out.
    skip : list of int
        Lines to leave out, counted from 1.
    drop_unlabelled : bool
        Leave out the rows that have no label, instead of stopping at them.

    Examples
    --------
    >>> data = read(b"mass;colour;kind\\n1,5;red;a\\n?;blue;b\\n", label="kind")
    >>> data.X.tolist(), data.categories
    ([[1.5, 1.0], [nan, 0.0]], {1: ('blue', 'red')})
    """
    try:
        import pandas as pd
    except ImportError as error:
        raise ImportError("Reading a file needs pandas: pip install pandas openpyxl.") from error
    from . import columns, grid

    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ','; got {decimal!r}.")
    if isinstance(label, str):
        label = grid.tidy(label)

    notes: list[str] = []
    if label is None:
        label = (like.label or False) if like else -1
    if isinstance(source, pd.DataFrame):
        name, header = filename or "DataFrame", 1
        values = source.astype(object).to_numpy().tolist()
        rows = grid.frame_rows([list(map(str, source.columns)), *values], decimal)
        if like or label is False or np.ndim(label):
            rows = {i: rows.get(i, [""] * source.shape[1]) for i in range(1, len(source) + 2)}
    else:
        name, content = _content(source, filename)
        if name.lower().endswith((".xlsx", ".xlsm")):
            rows, notes = grid.sheet_rows(content, sheet, label, decimal)
        else:
            text = _decode(content, encoding, name)
            if sep is None and _LIBSVM_LINE.search(text[:100_000]):
                if any(map(_listed, (missing, categorical, drop, skip))):
                    raise ValueError("missing, categorical, drop and skip do not apply to LIBSVM.")
                return _read_libsvm(text, name)
            sep = sep or grid.find_separator(text)
            rows = grid.text_rows(text, sep)

    if skipped := [line for line in _listed(skip) if rows.pop(line, None)]:
        notes.append(f"Lines left out, as asked: {columns.some(skipped)}.")
    if not rows:
        raise ValueError(f"{name} is empty.")
    if header is None:
        header = grid.find_header(rows, label)
    header = int(header)
    if title := [" ".join(cells).strip() for line, cells in rows.items() if line < header]:
        notes.append(f"The names are in line {header}. Ignored above them: {columns.some(title)}.")
    return columns.to_dataset(
        grid.table(rows, header or None),
        name=name,
        notes=notes,
        label=label,
        like=like,
        decimal=decimal,
        point_is_usual=sep in (None, ",", " "),
        missing=_listed(missing),
        categorical=_listed(categorical),
        drop=_listed(drop),
        drop_unlabelled=drop_unlabelled,
    )


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _content(source: Any, filename: str | None) -> tuple[str, bytes]:
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        name, content = filename or path.name, path.read_bytes()
    elif isinstance(source, bytes | bytearray | memoryview):
        name, content = filename or "upload", bytes(source)
    elif hasattr(source, "read") and isinstance(content := source.read(), bytes):
        name = filename or Path(str(getattr(source, "name", "upload"))).name
    else:
        raise TypeError("source must be a path, bytes, a file opened with 'rb' or a DataFrame.")
    if name.lower().endswith((".xls", ".ods", ".numbers", ".json", ".arff", ".zip", ".gz", ".bz2")):
        raise ValueError(f"{name} is not CSV, TSV, xlsx or LIBSVM. Save or unpack it as one.")
    return name, content


def _decode(content: bytes, encoding: str, name: str) -> str:
    try:
        return content.decode(encoding)
    except (UnicodeError, LookupError) as error:
        raise ValueError(
            f"{name} cannot be read with encoding={encoding!r} ({error}). Save it as 'CSV UTF-8', "
            "or pass its encoding: for instance encoding='cp1252' (Western), 'cp1258' (Vietnamese) "
            "or 'utf-16'. A workbook needs a filename that ends in .xlsx."
        ) from error


def _read_libsvm(text: str, name: str) -> Dataset:
    try:
        X, y = load_svmlight_file(io.BytesIO("\n".join(text.splitlines()).encode()))
    except ValueError as error:
        raise ValueError(
            f"{name} looks like LIBSVM (label index:value ...) but cannot be read: {error}. "
            "If it is a table, pass its separator as sep=."
        ) from error
    m, n = X.shape
    if 8 * m * n > MAX_DENSE_BYTES:
        raise ValueError(
            f"{name} has {m} rows and {n} features, which would take {8 * m * n / 2**30:.1f} GiB "
            "as a dense array; the limit is 1 GiB. Read it with sklearn.datasets."
            "load_svmlight_file and reduce it, for instance with TruncatedSVD."
        )
    return Dataset(
        name=name,
        X=X.toarray(),
        y=y.astype(int) if np.all(y % 1 == 0) else y.astype(str),
        feature_names=tuple(f"x{j + 1}" for j in range(n)),
        notes=("Read as LIBSVM: the label comes first, and a feature left out is 0.",),
    )
