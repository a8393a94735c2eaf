"""Make the tables that pandas displays into tables of the book, on the web and in print."""

import re
from collections.abc import Iterator

from bs4 import BeautifulSoup, Tag
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform

FROM_PANDAS = re.compile(r'<table[^>]*("dataframe|id="T_)')
MATHS = re.compile(r"\$([^$<]+)\$")
NUMBER = re.compile(r"[-+−]?[\d.]|[-–—]$")  # a dash alone stands for a missing number


def tidy(soup: BeautifulSoup) -> None:
    """Pandas gives the index's names a row to themselves: move them up among the headings."""
    rows = [row.select("th") for row in soup.select("thead tr")]
    if len(rows) > 1 and not rows[-1][-1].get_text(strip=True):
        for name, above in zip(rows[-1], rows[-2], strict=False):
            if name.get_text(strip=True):
                above.string = name.get_text()
        soup.select("thead tr")[-1].decompose()
    for cell in soup.select("td"):
        if not NUMBER.match(cell.get_text(strip=True)):
            cell["data-words"] = ""


def for_web(soup: BeautifulSoup) -> nodes.Node:
    soup.select("table")[0]["class"] = "dataframe"
    html = MATHS.sub(r'<span class="math">\\(\1\\)</span>', str(soup))  # as Jupyter does
    return nodes.raw("", html, format="html", classes=["data-table"])


def inlines(text: str) -> Iterator[nodes.Node]:
    for i, piece in enumerate(MATHS.split(text)):
        yield nodes.math(piece, piece) if i % 2 else nodes.Text(piece)


def entry(cell: Tag, bold: set[str]) -> nodes.entry:
    content = list(inlines(cell.get_text(strip=True)))
    if cell.get("id") in bold:
        content = [nodes.strong("", "", *content)]
    spans = {"morecols": cell.get("colspan", "1"), "morerows": cell.get("rowspan", "1")}
    more = {name: int(str(span)) - 1 for name, span in spans.items() if int(str(span)) > 1}
    paragraphs = [nodes.paragraph("", "", *content)] if cell.get_text(strip=True) else []
    return nodes.entry("", *paragraphs, **more)


def for_print(soup: BeautifulSoup) -> nodes.Node:
    # Whatever a Styler highlights, in any way, is printed in bold.
    style = "".join(tag.get_text() for tag in soup.select("style"))
    marked = re.findall(r"([^{}]+)\{[^}]*(?:font-weight|background)", style)
    bold = set(re.findall(r"#(T_\w+_row\d+_col\d+)", " ".join(marked)))
    columns = len(soup.select("tbody tr")[0].select("th, td"))
    group = nodes.tgroup("", *[nodes.colspec(colwidth=1) for _ in range(columns)], cols=columns)
    for part in [nodes.thead(), nodes.tbody()]:
        for row in soup.select(f"{part.tagname} tr"):
            part += nodes.row("", *[entry(cell, bold) for cell in row.select("th, td")])
        if part.children:
            group += part
    titles = [nodes.title("", "", *inlines(tag.get_text())) for tag in soup.select("caption")]
    return nodes.table("", *titles, group)


class PandasTables(SphinxPostTransform):
    default_priority = 3  # just before MyST-NB picks one of each output's formats

    def run(self, **kwargs: object) -> None:
        for node in list(self.document.findall(nodes.raw)):
            if "text_html" in node["classes"] and FROM_PANDAS.search(node.astext()):
                soup = BeautifulSoup(node.astext(), "html.parser")
                tidy(soup)
                node["classes"] = []
                if self.app.builder.format == "latex":
                    node.parent["mime_type"] = "text/latex"
                    node.replace_self(for_print(soup))
                else:
                    node.replace_self(for_web(soup))


def setup(app: Sphinx) -> None:
    app.add_post_transform(PandasTables)
