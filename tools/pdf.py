"""Typeset the whole book with XeLaTeX."""

import re
import shutil
import subprocess
import sys

from tools import BUILD
from tools.site import JUPYTER_BOOK, strictly

MARGIN = 60  # in points: what sticks out further is at the edge of the paper


def faults(log: str) -> list[str]:
    """What TeX's log says is wrong with the pages. TeX itself stops only for the first kind."""
    errors = re.findall(r"^! .*(?:\n.*){0,8}?\nl\.\d+.*|^! .*", log, re.MULTILINE)
    glyphs = re.findall(r"^Missing character.*", log, re.MULTILINE)
    boxes = re.finditer(r"^Overfull \\[hv]box \(([\d.]+)pt too.*", log, re.MULTILINE)
    clipped = [box[0] for box in boxes if float(box[1]) > MARGIN]
    return list(dict.fromkeys(errors + glyphs + clipped))


def can_typeset() -> bool:
    return bool(shutil.which("latexmk") and shutil.which("xelatex"))


def pdf() -> None:
    """Build the PDF of the whole book."""
    if not can_typeset():
        sys.exit("The PDF needs latexmk and XeLaTeX. docs/building.md lists the packages.")
    folder = BUILD / "print" / "_build"
    shutil.rmtree(folder / "latex", ignore_errors=True)  # a failed run leaves files that trip TeX
    strictly(folder / ".doctrees", *JUPYTER_BOOK, "--builder=latex", "--path-output", folder.parent)
    print("Typesetting...", flush=True)
    command = ["latexmk", "-pdf", "-dvi-", "-ps-", "-interaction=nonstopmode", "book.tex"]
    result = subprocess.run(command, cwd=folder / "latex", capture_output=True)
    log = folder / "latex" / "book.log"
    found = faults(log.read_text(encoding="utf-8", errors="replace"))
    if found or result.returncode:
        sys.exit("\n".join([*found, f"The PDF has faults: see {log}, and book.tex beside it."]))
    shutil.copy(log.with_suffix(".pdf"), BUILD)
    print(f"The PDF is {BUILD / 'book.pdf'}")
