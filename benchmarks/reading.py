"""Reading a file, against ``pandas.read_csv`` told all that twinlib has to find out."""

import csv
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.timing import peak_bytes, seconds
from twinlib.datasets import read


def measure(quick: bool) -> dict[str, Any]:
    """Write ten measurements and a class in several ways, and read each with both."""
    rng, m = np.random.default_rng(0), 200 if quick else 10**6
    plain = pd.DataFrame(rng.normal(size=(m, 10)).round(4)).add_prefix("x")
    plain["kind"] = rng.choice(["ill", "well"], m)
    mixed = plain.assign(x0=[f"P{i}" for i in range(m)], x1=rng.choice(["Hue", "Vinh"], m))
    mixed.loc[rng.random(m) < 0.05, ["x2", "x3"]] = np.nan
    broken = plain.assign(x0=np.where(np.arange(m) % 100, "fine", "two\nlines"))
    european: dict[str, Any] = {"sep": ";", "decimal": ","}
    cases: dict[str, tuple[pd.DataFrame, dict, dict]] = {
        "plain.csv": (plain, {}, {}),
        "plain.csv.gz": (plain, {"compression": {"method": "gzip", "compresslevel": 1}}, {}),
        "decimal commas.csv": (plain, european, european),
        "spaces.txt": (plain, {"sep": " "}, {"sep": r"\s+"}),
        "ids, words and gaps.csv": (mixed, {"quoting": csv.QUOTE_NONNUMERIC}, {}),
        "line breaks in cells.csv": (broken, {}, {}),
    }
    result: dict[str, Any] = {"rows": m, "pandas": pd.__version__}
    with tempfile.TemporaryDirectory() as folder:
        for name, (frame, written, told) in cases.items():
            frame.to_csv(path := Path(folder, name), index=False, **written)
            readers = {"read": partial(read, path), "read_csv": partial(pd.read_csv, path, **told)}
            result[name] = {
                reader: {"seconds": seconds(work), "bytes": peak_bytes(work)}
                for reader, work in readers.items()
            }
            print(f"  {name}: {result[name]}", flush=True)
    return result
