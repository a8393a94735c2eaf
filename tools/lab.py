"""Open the reader's own copy of the notebooks."""

import hashlib
import json
from pathlib import Path

from book._ext.edition import edition, write
from tools import ROOT, python

WORKBOOK = ROOT / "workbook"


def digest(notebook: bytes) -> str | None:
    """Sum up the cells' text and outputs. JupyterLab rewrites the rest of any file it opens."""
    try:
        cells = [(cell["source"], cell.get("outputs")) for cell in json.loads(notebook)["cells"]]
    except (ValueError, KeyError, TypeError):
        return None
    return hashlib.sha256(json.dumps(cells).encode()).hexdigest()


def refresh(files: dict[str, str], folder: Path) -> list[str]:
    """Write the files, except over any that has changed since it was written here.

    Return the names of those that were kept although the book has a newer version.
    """
    record = folder / ".written.json"
    written = json.loads(record.read_bytes()) if record.exists() else {}
    behind = []
    for name, text in files.items():
        path, new = folder / name, digest(text.encode())
        if not path.exists() or digest(path.read_bytes()) in {written.get(name, new), new}:
            write({name: text}, folder)
            written[name] = new
        elif written.get(name) != new:
            behind.append(name)
    record.write_text(json.dumps(written, indent=1), encoding="utf-8")
    return behind


def lab() -> None:
    """Write the notebooks and labs to workbook/, keeping any that you changed, and open them."""
    for name in refresh(edition(ROOT), WORKBOOK):
        print(f"Kept your {name}. To get the book's newer version, rename yours and start again.")
    start = WORKBOOK / "notebooks" / "index.ipynb"
    python("-m", "jupyterlab", f"--ServerApp.root_dir={WORKBOOK}", start)
