"""Cut out each equation, result, exercise and glossary entry that some page refers to."""

import copy
from urllib.parse import unquote, urljoin

from bs4 import Tag

SHOWN = "div.math[id], .admonition:is(.proof, .exercise)[id], dt[id^=term-]"


def cut(target: Tag) -> str:
    """The target's HTML, without the ids and the link to itself that belong to its own place."""
    parts = [target, target.find_next_sibling("dd")] if target.name == "dt" else [target]
    box = Tag(name="dl" if target.name == "dt" else "div")
    box.extend([copy.copy(part) for part in parts if part])
    for tag in box.select(".headerlink"):
        tag.decompose()
    for tag in box.select("a.term"):
        tag.unwrap()
    for tag in box.select("[id]"):
        del tag["id"]
    return str(box)


def collect(pages: dict[str, Tag]) -> dict[str, str]:
    """The previews by address, such as ``book/svm.html#equation-svm-dual``."""
    cited = {
        unquote(urljoin(name, str(link["href"])))
        for name, page in pages.items()
        for link in page.select("a[href]:not(.headerlink)")
    }
    targets = {f"{n}#{tag['id']}": tag for n, page in pages.items() for tag in page.select(SHOWN)}
    return {address: cut(tag) for address, tag in targets.items() if address in cited}
