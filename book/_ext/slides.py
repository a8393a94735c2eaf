"""What the decks need beyond sphinx-revealjs: the chapters' equations, and timed notes."""

import re
from functools import cache
from pathlib import Path

import nbformat
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.writers.html5 import HTML5Translator
from sphinx_revealjs.writers import RevealjsSlideTranslator

BOOK = Path(__file__).parents[1]
DISPLAY = re.compile(r"\$\$(.+?)\$\$(?: *\((\S+)\))?", re.DOTALL)
# The mark that ends the chapter's sentence or clause, which a slide does not have.
FULL_STOP = re.compile(r"(?<!\\)[.,](?=\s*(\\end\{\w+\})?$)")


@cache
def equations() -> dict[str, tuple[str, Path]]:
    """The TeX of every labelled equation in the book, and the file it is in."""
    texts = [(path.read_text(encoding="utf-8"), path) for path in BOOK.glob("*.md")]
    for path in BOOK.glob("*.ipynb"):
        cells = nbformat.read(path, as_version=4).cells
        texts += [(cell.source, path) for cell in cells if cell.cell_type == "markdown"]
    return {
        label: (tex.strip(), path)
        for text, path in texts
        for tex, label in DISPLAY.findall(text)
        if label
    }


class BookEquation(SphinxDirective):
    """Show the equation that has this label in a chapter."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        (label,) = self.arguments
        if label not in equations():
            raise self.error(f"No equation in the book is labelled {label!r}.")
        tex, path = equations()[label]
        self.env.note_dependency(str(path))
        tex = FULL_STOP.sub("", tex)
        return [nodes.math_block(tex, tex, nowrap=False, number=None, classes=["book-equation"])]


class notes(nodes.General, nodes.Element):
    """What the speaker sees."""


class Notes(SphinxDirective):
    """The speaker's notes. The argument is how many minutes the slide takes."""

    required_arguments = 1
    has_content = True

    def run(self) -> list[nodes.Node]:
        (minutes,) = self.arguments
        if not minutes.isdecimal():
            raise self.error(f"Give the slide's length in whole minutes, not {minutes!r}.")
        return [notes("", *self.parse_content_to_nodes(), minutes=int(minutes))]


class Translator(RevealjsSlideTranslator):
    visit_literal_block = HTML5Translator.visit_literal_block  # coloured as in the book
    clock = 0

    def visit_notes(self, node: notes) -> None:
        start, self.clock = self.clock, self.clock + node["minutes"]
        self.body.append(f'<aside class="notes"><p><b>Minutes {start} to {self.clock}</b></p>')

    def depart_notes(self, node: notes) -> None:
        self.body.append("</aside>")


def stand_alone(app: Sphinx, doctree: nodes.document) -> None:
    """No table of contents leads to a deck."""
    app.env.metadata[app.env.docname]["orphan"] = True


def setup(app: Sphinx) -> None:
    app.add_directive("book-equation", BookEquation)
    app.add_directive("notes", Notes)
    app.connect("doctree-read", stand_alone)
    app.set_translator("revealjs", Translator)
