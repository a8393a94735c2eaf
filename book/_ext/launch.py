"""Offer each chapter as a notebook: to download and, given a GitHub address, on Binder and Colab.

Colab opens only notebooks that are on GitHub, and ours need a cell that installs twinlib. So the
copies are written to ``notebooks/`` in the site, and the publishing workflow pushes that folder
to a branch of the same name.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

import nbformat
from sphinx.application import Sphinx

FOLDER = BRANCH = "notebooks"
PDF = "book.pdf"
INSTALL = """\
# Colab starts without twinlib. Where it is installed already, this cell does nothing.
from importlib.util import find_spec

if find_spec("twinlib") is None:
    %pip install --quiet "{requirement}"\
"""


def repository(folder: Path) -> str | None:
    """The "owner/name" of the GitHub repository that is being built, if there is one."""
    if name := os.environ.get("GITHUB_REPOSITORY"):
        return name
    if not (folder / ".git").exists() or not shutil.which("git"):
        return None
    command = ["git", "remote", "get-url", "origin"]
    url = subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout.strip()
    match = re.search(r"[@/]github\.com[:/]([\w.-]+/[\w.-]+?)(\.git)?/?$", url)
    return match[1] if match else None


def configure(app: Sphinx, config: Any) -> None:
    # Sphinx writes every page again when the context changes.
    config.html_context["repository"] = repository(Path(app.srcdir))
    config.html_context["has_pdf"] = (Path(app.outdir).parent / PDF).exists()


def add_buttons(app: Sphinx, page: str, template: str, context: dict, doctree: Any) -> None:
    def group(tooltip: str, icon: str, links: list[tuple[str, str, str]]) -> None:
        buttons = [
            {"type": "link", "text": text, "tooltip": text, "icon": picture, "url": url}
            | {"label": "download" if icon == "download" else "launch"}
            for text, picture, url in links
        ]
        if buttons:
            menu = {"type": "group", "tooltip": tooltip, "icon": f"fas fa-{icon}", "label": icon}
            context["header_buttons"].append(menu | {"buttons": buttons})

    downloads, launches = [], []
    if context.get("page_source_suffix") == ".ipynb":
        name = f"{Path(page).name}.ipynb"
        downloads.append(("Notebook", "fas fa-code", context["pathto"](f"{FOLDER}/{name}", 1)))
        if repo := context["repository"]:
            binder = f"https://mybinder.org/v2/gh/{repo}/{BRANCH}?urlpath=lab/tree/{name}"
            colab = f"https://colab.research.google.com/github/{repo}/blob/{BRANCH}/{name}"
            launches.append(("Binder", "_static/images/logo_binder.svg", binder))
            launches.append(("Colab", "_static/images/logo_colab.png", colab))
    if context["has_pdf"]:
        downloads.append(("Whole book", "fas fa-file-pdf", context["pathto"](PDF, 1)))
    group("Run this chapter", "rocket", launches)
    group("Download", "download", downloads)


def write_downloads(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    site, context = Path(app.outdir), app.config.html_context
    if context["has_pdf"]:
        shutil.copy(site.parent / PDF, site)
    folder = site / FOLDER
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    if repo := context["repository"]:
        commit = os.environ.get("GITHUB_SHA", "HEAD")
        requirement = f"twinlib[notebooks] @ https://github.com/{repo}/archive/{commit}.zip"
        # Binder builds its image from these two files.
        (folder / "requirements.txt").write_text(f"{requirement}\njupyterlab-myst\n")
        (folder / "runtime.txt").write_text("python-3.11\n")
    for docname in app.env.found_docs:
        source = Path(app.env.doc2path(docname))
        if source.suffix == ".ipynb":
            notebook = nbformat.read(source, as_version=4)
            if repo:
                cell = nbformat.v4.new_code_cell(INSTALL.format(requirement=requirement))
                notebook = nbformat.v4.upgrade(notebook)  # to the version in which cells have ids
                notebook.cells.insert(0, cell)
            nbformat.write(notebook, folder / source.name)


def setup(app: Sphinx) -> None:
    app.connect("config-inited", configure)
    app.connect("html-page-context", add_buttons, priority=600)  # after the theme's own
    app.connect("build-finished", write_downloads)
