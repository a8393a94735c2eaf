"""The arguments of one call of `read`, and the notes that it gathers on its way."""

from __future__ import annotations

import codecs
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from . import files
from .cells import tidy
from .dataset import Dataset

LABELS = {"class", "classes", "label", "labels", "target"}  # these names mark the label anywhere
ANSWERS = LABELS | {"y", "outcome", "result", "diagnosis", "survived", "response", "species"}


def some(items: Sequence[object], limit: int = 12) -> str:
    """List the first few items of what may be a long list."""
    more = f" and {len(items) - limit} more" if len(items) > limit else ""
    return ", ".join(map(repr, items[:limit])) + more


def find(names: list[str], key: Any) -> str | None:
    """Return the column with this position or name, in other capitals if need be."""
    if not isinstance(key, str):
        return names[key] if key in range(-len(names), len(names)) else None
    if key in names:
        return key
    alike = [name for name in names if name.casefold() == tidy(key).casefold()]
    return alike[0] if len(alike) == 1 else None


@dataclass
class Request:
    """The arguments of `read`. What it learns of the file goes into `notes` and `terms`."""

    name: str = ""
    label: Any = None
    like: Dataset | Any = None
    encoding: str = "utf-8-sig"
    sep: str | None = None
    decimal: str | None = None
    header: int | None = None
    sheet: str | None = None
    missing: Any = ()
    categorical: Any = ()
    drop: Any = ()
    keep: Any = ()
    skip: Any = ()
    drop_unlabelled: bool = False
    is_frame: bool = False
    notes: list[str] = field(default_factory=list)
    terms: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise ValueError(f"decimal must be '.' or ','; got {self.decimal!r}.")
        try:
            codecs.lookup(self.encoding)
        except LookupError as error:
            raise ValueError(f"There is no encoding={self.encoding!r}.") from error
        if not isinstance(self.like, Dataset | None):
            raise TypeError("like must be the Dataset that read returned for the first file.")
        for key in "missing", "categorical", "drop", "keep", "skip":
            value = getattr(self, key)
            several = isinstance(value, Iterable) and not isinstance(value, str)
            setattr(self, key, list(value) if several else [value])
        self.earlier = self.like.terms if self.like else {}
        self.missing += self.earlier.get("missing", [])
        self.unlabelled = self.label is False or np.ndim(self.label) > 0  # no column holds it
        self.levels = (
            [self.like.feature_names[j] for j in self.like.categories] if self.like else []
        )

    def check_size(self, m: int, n: int) -> None:
        """Refuse a table too large to hold, before it is built."""
        if 8 * m * n > files.MAX_DENSE_BYTES:
            raise ValueError(
                f"{self.name} has {m} rows and {n} columns, which would take "
                f"{8 * m * n / 2**30:.1f} GiB as a dense array; the limit is "
                f"{files.MAX_DENSE_BYTES / 2**30:g} GiB. Use a sample of the rows, or read sparse "
                "data with sklearn.datasets.load_svmlight_file."
            )

    def columns(self, names: list[str], argument: str) -> list[str]:
        """Return the columns that an argument names."""
        keys = [self.label] if argument == "label" else getattr(self, argument)
        if lacking := [key for key in keys if not find(names, key)]:
            raise ValueError(
                f"{argument}: there is no column {some(lacking)}. The columns are "
                f"{some(names, 40)}. If those are not the names, set header= to their line or "
                "sep= to the separator."
            )
        return [str(find(names, key)) for key in keys]

    def target(self, names: list[str]) -> str | None:
        """Return the label's column: as asked, as in the first file, by its name, or the last."""
        if self.label is False or self.unlabelled:
            return None
        if self.label is not None:
            absent = self.like and self.label == self.like.label
            return find(names, self.label) if absent else self.columns(names, "label")[0]
        if self.like:
            return find(names, self.like.label or "label")
        named = [name for name in names if name.casefold() in LABELS]
        return named[-1] if named and names[-1].casefold() not in ANSWERS else names[-1]
