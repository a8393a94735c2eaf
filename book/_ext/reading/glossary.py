"""Give the glossary's entries addresses, and link each page's first use of a term to its entry."""

import re
from pathlib import Path

from bs4 import BeautifulSoup, NavigableString, Tag
from docutils.nodes import make_id

PAGE = "book/glossary"
UNLINKED = {"book/api", "book/bibliography", "book/labs", "book/slides", "book/teachers"}
# Words that the book also uses in another sense, or on nearly every line.
EVERYDAY = {"cell", "constraint", "decomposition", "feature", "overlap", "plane", "svm"}
# A term is not linked inside these. In bold or italics it is being defined already.
NOT_PROSE = "a, code, em, strong, figure, form, table, summary, .math, .admonition-title, .rubric"


def entry_id(heading: str) -> str:
    """The id of the entry headed "Twin SVM (TWSVM) · its Vietnamese" is term-twin-svm."""
    name = re.split(r", or | \(| ·", heading)[0]
    return make_id("term " + name.replace("ε", "epsilon").replace("'", ""))


def terms(source: Path) -> dict[str, str]:
    """Each name that the glossary defines, in lower case, and the id of its entry."""
    text = source.read_text(encoding="utf-8") if source.exists() else ""
    return {
        name: entry_id(heading)
        for heading in re.findall(r"^(.+?) · .*\n:", text, re.MULTILINE)
        for name in re.split(r", or | \(", heading.lower().replace("'", "’").rstrip(")"))
        if name not in EVERYDAY
    }


def name_entries(body: BeautifulSoup) -> None:
    for heading in body.select("dt"):
        heading["id"] = entry_id(heading.get_text())


def link_terms(body: BeautifulSoup, terms: dict[str, str], glossary: str) -> None:
    if not terms:
        return
    longest_first = "|".join(map(re.escape, sorted(terms, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![\w-])({longest_first})s?(?![\w-])", re.IGNORECASE)
    skipped = {id(text) for tag in body.select(NOT_PROSE) for text in tag.strings}
    linked = set()
    for text in [t for p in body.select("p") for t in p.strings if id(t) not in skipped]:
        assert isinstance(text, NavigableString)
        parts: list[Tag | str] = []
        end = 0
        for found in pattern.finditer(text.replace("\n", " ")):
            if (entry := terms[found[1].lower()]) not in linked:
                linked.add(entry)
                link = body.new_tag("a", attrs={"class": "term", "href": f"{glossary}#{entry}"})
                link.string = found[0]
                parts += [text[end : found.start()], link]
                end = found.end()
        if parts:
            text.replace_with(*parts, text[end:])
