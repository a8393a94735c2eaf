"""The book's explorers and figures, one module a chapter, and three helpers for its prose."""

import inspect
import json
from importlib.resources import files
from typing import Any

from IPython.display import Markdown, display

from twinlib.lessons.quiz import Question, quiz

__all__ = ["Question", "quiz", "recorded", "say"]


def say(markdown: str) -> None:
    """Show a paragraph of the book whose numbers were computed, such as ``f"$b = {b:.2f}$"``.

    The text is Markdown, with maths between dollar signs. The indentation that the lines of a
    triple-quoted string share is removed.
    """
    display(Markdown(inspect.cleandoc(markdown)))


def recorded(section: str) -> Any:
    """Return one section of the results that ``python -m benchmarks`` recorded."""
    results = json.loads((files(__name__) / "results.json").read_text(encoding="utf-8"))
    if section not in results:
        raise KeyError(f"No results are recorded for {section!r}, only for {sorted(results)}.")
    return results[section]
