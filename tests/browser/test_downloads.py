"""The notebooks that the site offers."""

import re
from pathlib import Path

import nbformat
from bs4 import BeautifulSoup

from book._ext.edition import edition

ROOT = Path(__file__).parents[2]
NUMBERED = r"(?:Theorem|Proposition|Lemma|Corollary|Algorithm|Remark|Definition|Exercise) [\d.]*\d"
# Where each kind of number stands on the site, and how it is written there and in a notebook.
KINDS = [
    (".eqno", r"\((.+)\)", r"\\tag\{(.+?)\}"),
    (".admonition-title", f"^({NUMBERED})", rf"(?m)^(?:> \*\*|### )({NUMBERED})"),
    ("h1, h2", r"^([\d.]+\.) ", r"(?m)^##? ([\d.]+\.) "),
]


def test_the_notebooks_have_the_sites_numbers_and_their_links_to_it_work(site):
    ids, links, count = {}, set(), 0
    for name, text in edition(ROOT, "https://site").items():
        if name.startswith("notebooks/"):
            page = f"book/{Path(name).stem}.html"
            soup = BeautifulSoup((site / page).read_text(encoding="utf-8"), "html.parser")
            prose = "\n".join(cell.source for cell in nbformat.reads(text, 4).cells)
            for selector, on_site, in_notebook in KINDS:
                texts = [tag.get_text().strip() for tag in soup.article.select(selector)]
                numbers = [number for text in texts for number in re.findall(on_site, text)]
                assert re.findall(in_notebook, prose) == numbers, name
                count += len(numbers)
            ids[page] = {"", *(tag["id"] for tag in soup.select("[id]"))}
            links |= set(re.findall(r"\(https://site/([^#?)]+)[^#)]*#?([^)]*)\)", prose))
    assert count > 300 and len(links) > 100
    assert [page for page, _ in links if not (site / page).exists()] == []
    assert [(page, at) for page, at in links if page in ids and at not in ids[page]] == []


def test_a_click_saves_the_lab(visit, root, site):
    page = visit(root, "book/labs.html")
    with page.expect_download() as download:
        page.locator("article a[href$='lab-1.ipynb']").click()
    assert download.value.suggested_filename == "lab-1.ipynb"
    assert download.value.path().read_bytes() == (site / "labs/lab-1.ipynb").read_bytes()
    for file in [site / "svm-book.zip", *site.glob("twinlib-*.whl")]:
        assert page.locator(f".article-header-buttons a[href='../{file.name}']").count() == 1
