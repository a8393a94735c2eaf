"""Write tables for a paper or a spreadsheet, in which a name can never be taken for a command."""

from pathlib import Path
from typing import Any

_LATEX = str.maketrans(
    {sign: "\\" + sign for sign in "&%$#_{}"}
    | {sign: "{" + sign + "}" for sign in "[]*"}  # after \\, these would be its arguments
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "\n": " ", "\r": " "}
)


def latex_text(name: str) -> str:
    """Escape the characters that LaTeX would act on."""
    return name.translate(_LATEX)


def spreadsheet_text(name: str) -> str:
    """Put an apostrophe before a name that a spreadsheet would run as a formula."""
    return "'" + name if name.lstrip().startswith(("=", "+", "-", "@")) else name


def tabular(*blocks: list[list[str]]) -> str:
    """Set blocks of rows, already escaped, between the rules of the booktabs package."""
    parts = ["".join(" & ".join(row) + " \\\\\n" for row in block) for block in blocks]
    columns = "l" + "c" * (len(blocks[0][0]) - 1)
    body = "\\midrule\n".join(parts)
    return f"\\begin{{tabular}}{{{columns}}}\n\\toprule\n{body}\\bottomrule\n\\end{{tabular}}\n"


def saved(text: str, path: Any, encoding: str = "utf-8") -> str:
    """Write the text to a file, if one is named, and return it."""
    if path is not None:
        Path(path).write_text(text, encoding, newline="")
    return text
