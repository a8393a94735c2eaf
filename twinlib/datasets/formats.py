"""Open a file, and hand it to the library that reads its format. Each gives a DataFrame."""

from __future__ import annotations

import bz2
import gzip
import io
import os
import re
import zlib
from pathlib import Path
from typing import Any, TextIO
from zipfile import BadZipFile, ZipFile

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.io.matlab import MatReadError, loadmat
from sklearn.datasets import load_svmlight_file

from . import files
from .cells import tidy
from .grid import frame_rows, text_table
from .header import find_names, finish, full_names, naming_line
from .request import LABELS, Request, some

_PACKED: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open}
_LIBSVM = re.compile(
    r"([-+.\d]+\s*\n)*([^\s:]+[ \t]+)?(qid:\d+\s+)?(\d+:[^\s:,;]+([ \t]+|$))+$", re.M
)
_TIMES = re.compile(r"(?m)^\S+(\t[012]?\d:[0-5]\d)+$")  # tabs and 12:30 make a table
_ATTRIBUTE = re.compile(r"""\s*@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)\s*(\{?)""", re.I)
_ABOUT = re.compile(r"read ?me|about|notes?|info|descriptions?|metadata|codebook|legend", re.I)


def table(source: Any, ask: Request) -> pd.DataFrame:
    """Return the file's table, indexed by line."""
    if isinstance(source, pd.DataFrame):
        ask.name, ask.is_frame = ask.name or "DataFrame", True
        names = full_names([tidy(name) for name in source.columns])
        frame = source.set_axis(names, axis=1).set_axis(range(2, len(source) + 2))
        return frame if ask.like or ask.unlabelled else finish(frame, names, ask)
    if isinstance(source, str | os.PathLike):
        name, file = Path(source).name, open(os.path.expanduser(source), "rb")  # noqa: SIM115
    else:
        name = Path(str(getattr(source, "name", "upload"))).name
        content = source.read(files.MAX_BYTES + 1) if hasattr(source, "read") else source
        if not isinstance(content, bytes | bytearray | memoryview):
            raise TypeError("source must be a path, bytes, a file opened with 'rb' or a DataFrame.")
        file = io.BytesIO(content)  # type: ignore[assignment]
    ask.name = name = ask.name or name
    stem, suffix = os.path.splitext(name.lower())
    try:
        with file, _PACKED[suffix](file) if suffix in _PACKED else file as unpacked:
            unpacked.seek(files.MAX_BYTES)
            _refuse_if(unpacked.read(1), files.MAX_BYTES, ask)
            unpacked.seek(0)
            suffix = Path(stem).suffix if suffix in _PACKED else suffix
            if suffix in (".xls", ".ods", ".numbers", ".json", ".zip", ".tar", ".xz", ".parquet"):
                raise ValueError(
                    f"{name} is not CSV, TSV, xlsx, ARFF, KEEL, MATLAB or LIBSVM. Save or unpack "
                    "it as one, or read it with pandas and pass the DataFrame."
                )
            if reader := {".xlsx": _workbook, ".xlsm": _workbook, ".mat": _matlab}.get(suffix):
                return reader(unpacked, ask)
            with io.TextIOWrapper(unpacked, ask.encoding) as text:
                return _text(text, ask)
    except UnicodeError as error:
        raise ValueError(
            f"{name} cannot be read with encoding={ask.encoding!r} ({error}). Save it as 'CSV "
            "UTF-8', or pass its encoding: for instance encoding='cp1252' (Western), 'cp1258' "
            "(Vietnamese) or 'utf-16'. A filename must end in .xlsx, .mat or .gz if it is one."
        ) from error
    except (OSError, EOFError, zlib.error, pd.errors.ParserError) as error:
        raise ValueError(f"{name} is damaged or cut short ({error}).") from error


def _refuse_if(too_large: object, limit: int, ask: Request) -> None:
    if too_large:
        raise ValueError(
            f"{ask.name} holds more than {limit / 2**20:g} MiB, the limit for its format. Use a "
            "sample of the rows, or raise twinlib.datasets.files.MAX_BYTES."
        )


def _text(text: TextIO, ask: Request) -> pd.DataFrame:
    count, block = 0, "\n"
    for block in iter(lambda: text.read(2**20), ""):
        count += block.count("\n")
        if "\0" in block:
            raise UnicodeError("it holds zero bytes")
    count += not block.endswith("\n")
    text.seek(0)
    head = "".join(text.readlines(2**16) + [text.readline() for _ in range(10)])
    top = re.sub(r"(?m)^%.*|#.*", "", head).strip()
    if re.match("@relation|@attribute", top, re.I) or ".arff" in ask.name.lower():
        return _arff(text, count, ask)
    if ask.sep is None and _LIBSVM.match(top) and _TIMES.sub("", top).strip():
        return _libsvm(text, ":" not in top.split()[0], ask)
    return text_table(text, head, count, ask)


def _arff(text: TextIO, count: int, ask: Request) -> pd.DataFrame:
    """Read ARFF, or KEEL's variant. SciPy's loader takes neither that, nor strings, nor accents."""
    text.seek(0)
    names, nominal, inputs, header = [], [], [], 0
    for header, line in enumerate(text, 1):  # noqa: B007
        if found := _ATTRIBUTE.match(line):
            names.append(tidy(found[1].strip('"')))
            nominal += names[-1:] if found[2] else []
        elif found := re.match(r"\s*@inputs?\s(.*)", line, re.I):
            inputs = list(map(tidy, found[1].split(",")))
        elif (found := re.match(r"\s*@outputs?\s(.*)", line, re.I)) and not ask.like:
            ask.label = tidy(found[1]) if ask.label is None else ask.label
        elif line.strip().lower() == "@data":
            break
    else:
        raise ValueError(f"{ask.name} has no @data line, so it is not a whole ARFF or KEEL file.")
    head = "\n" * header
    for i, line in enumerate(text, header + 1):
        if line.lstrip().startswith("{"):
            raise ValueError(f"{ask.name} is sparse ARFF. Save it as dense ARFF, or as LIBSVM.")
        ask.skip += [i] if line.startswith("%") else []
        head += line if i <= header + 100 else ""
    if inputs and set(inputs) <= set(names):
        ask.drop += [name for name in names if name not in (*inputs, *ask.keep, ask.target(names))]
    ask.categorical += [name for name in nominal if name != ask.target(names)]
    ask.sep, ask.decimal = ask.sep or ("," if "," in head else " "), "."
    quote = '"' if re.search(r'(^|,) *"', head, re.M) else "'"
    return text_table(text, head, count, ask, (header, names), quotechar=quote, escapechar="\\")


def _libsvm(text: TextIO, labelled: bool, ask: Request) -> pd.DataFrame:
    text.seek(0)
    try:
        content = io.BytesIO(text.read().encode())
        X, y = load_svmlight_file(content, zero_based=True, multilabel=not labelled)
    except (ValueError, OverflowError) as error:
        cause = "a feature's number is too large" if type(error) is OverflowError else error
        raise ValueError(
            f"{ask.name} looks like LIBSVM (label index:value ...) but cannot be read: {cause}. "
            "If it is a table, pass its separator as sep=."
        ) from error
    first = ask.terms["first"] = ask.earlier.get("first", int(bool(ask.like) or 0 not in X.indices))
    width = (
        max(ask.earlier.get("width", 0), ask.like.X.shape[1]) if ask.like else X.shape[1] - first
    )
    ask.terms["width"], end = width, first + width
    if extra := np.unique(X.indices[(X.indices < first) | (X.indices >= end)]).tolist():
        ask.notes.append(f"Features that the first file lacks are left out: {some(extra)}.")
    ask.notes.append("Read as LIBSVM: the label comes first, and a feature left out is 0.")
    X.resize(X.shape[0], end)
    ask.label = None if labelled and ask.label is not False else False
    return _matrix(X[:, first:], y if labelled else None, ask)


def _matrix(X: Any, y: Any, ask: Request) -> pd.DataFrame:
    """Name the columns of an array x1, x2, ..., and put the labels last."""
    ask.check_size(*X.shape)
    names = [f"x{j + 1}" for j in range(X.shape[1])]
    X = X.toarray() if sparse.issparse(X) else X
    frame = pd.DataFrame(X, range(1, len(X) + 1), names, copy=False)
    if y is not None:
        name = ask.like.label if ask.like and ask.like.label else "label"
        frame[name], ask.label = y, False if ask.label is False else name
        ask.terms["fixed label"] = True
    return finish(frame, list(frame), ask)


def _matlab(file: Any, ask: Request) -> pd.DataFrame:
    try:
        found = {k: v for k, v in loadmat(file).items() if not k.startswith("__")}
    except (MatReadError, NotImplementedError, ValueError, TypeError, IndexError) as error:
        raise ValueError(f"{ask.name} cannot be read ({error}). Save it with save -v7.") from error

    def choose(names: list[str], asked: Any, usual: set[str], argument: str) -> str | None:
        best = [name for name in names if name.casefold() in usual] or names
        if asked in names or (asked is None and len(best) < 2):
            return asked or next(iter(best), None)
        shapes = {name: value.shape for name, value in found.items()}
        raise ValueError(f"{ask.name} holds {shapes}: choose one with {argument}=.")

    arrays = [k for k, v in found.items() if v.ndim == 2 and v.dtype.kind in "biuf"]
    matrices = [k for k in arrays if min(found[k].shape) > 1 or k in ("X", "x", ask.sheet)]
    if not (matrix := choose(matrices, ask.sheet, {"x"}, "sheet")):
        raise ValueError(f"{ask.name} holds no matrix of numbers, only {list(found)}.")
    X, y = found[matrix], None
    vectors = [k for k, v in found.items() if k != matrix and np.prod(v.shape) == max(v.shape)]
    vectors = [k for k in vectors if max(found[k].shape) in X.shape]
    asked = ask.label if isinstance(ask.label, str) and vectors else None
    if vector := choose(vectors, asked, LABELS | {"y"}, "label"):
        y = found[vector].toarray() if sparse.issparse(found[vector]) else found[vector]
        y = [np.ravel(cell)[0] if np.size(cell) else None for cell in y.ravel()]
        X = X if X.shape[0] == len(y) else X.T
    elif others := [k for k in found if k.casefold() in LABELS | {"y"}]:
        raise ValueError(f"{others[0]!r} in {ask.name} must hold one label a row of {matrix!r}.")
    ask.notes.append(f"Of {list(found)}, {matrix!r} is read as {X.shape[0]} rows.")
    return _matrix(X, y, ask)


def _workbook(file: Any, ask: Request) -> pd.DataFrame:
    from openpyxl import load_workbook  # pandas would hide #DIV/0! and the like

    try:
        size = sum(part.file_size for part in ZipFile(file).infolist())
        _refuse_if(size > files.MAX_BYTES // 8, files.MAX_BYTES // 8, ask)
        book = load_workbook(file, read_only=True, data_only=True)
    except (BadZipFile, KeyError, OSError) as error:
        raise ValueError(f"{ask.name} is not an xlsx workbook ({error}). Save it again.") from error
    heads = {}
    for sheet in book.worksheets:
        sheet.reset_dimensions()
        if rows := frame_rows(sheet.iter_rows(max_row=200, values_only=True)):
            heads[sheet.title] = rows
    if not heads:
        raise ValueError(f"{ask.name} is empty.")
    fit = [name for name in heads if not _ABOUT.fullmatch(name)] or list(heads)
    fit = [name for name in fit if naming_line(heads[name], ask)] or fit
    fit = [name for name in fit if sum(len(row) > 1 for row in heads[name].values()) > 1] or fit
    if (name := ask.sheet or (fit[0] if len(fit) == 1 else None)) not in heads:
        raise ValueError(f"The workbook has the sheets {list(heads)}: choose one with sheet=.")
    if len(heads) > 1:
        ask.notes.append(f"Of the sheets {list(heads)}, only {name!r} is read.")
    frame = pd.DataFrame(book[name].values, dtype=object).replace(r"^\s*$", None, regex=True)
    frame.index += 1
    rows = {line: row + [""] * (frame.shape[1] - len(row)) for line, row in heads[name].items()}
    header, names = find_names(rows, ask)
    return finish(frame.loc[header + 1 :], names, ask)
