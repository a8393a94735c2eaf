"""Derive the students' copies from the solved labs."""

import copy
import re

import nbformat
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
