"""Derive the students' copies from the solved labs, and write them to ``labs/`` in the site."""

import copy
import re
import shutil
from pathlib import Path

import nbformat
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

SOLUTION = re.compile(r"^( *)# BEGIN SOLUTION\n.*?^ *# END SOLUTION$", re.MULTILINE | re.DOTALL)
BLANK = r"\1raise NotImplementedError  # replace this line with your code"


def student_copy(solved: nbformat.NotebookNode) -> nbformat.NotebookNode:
    """Blank the code between the solution marks, and the text cells that are tagged ``answer``."""
    notebook = copy.deepcopy(solved)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            marks = cell.source.count("SOLUTION")
            cell.source, count = SOLUTION.subn(BLANK, cell.source)
            if marks != 2 * count:
                raise ExtensionError(f"The solution marks do not pair up in:\n{cell.source}")
            cell.outputs, cell.execution_count = [], None
        elif "answer" in cell.metadata.get("tags", []):
            cell.source = "*Your answers: double-click here and write.*"
    return notebook


def write_labs(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    folder = Path(app.outdir) / "labs"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for path in Path(app.srcdir).glob("book/labs/lab-*.ipynb"):
        notebook = student_copy(nbformat.read(path, as_version=4))
        nbformat.write(notebook, folder / path.name)


def setup(app: Sphinx) -> None:
    app.connect("build-finished", write_labs)
