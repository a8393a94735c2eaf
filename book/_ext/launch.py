"""Offer the reader's edition: to download and, given a GitHub address, on Binder and Colab.

Colab opens only notebooks that are on GitHub. So the publishing workflow pushes the site's
``notebooks/`` to a branch of the same name.
"""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from book._ext.edition import WHEEL, edition, write

FOLDER = BRANCH = "notebooks"
PDF, ZIP = "book.pdf", "svm-book.zip"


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


def published(repo: str | None, baseurl: str) -> tuple[str | None, str | None]:
    """The site's address, and what pip is given to fetch twinlib, where they are known."""
    address = baseurl.rstrip("/")
    if repo:
        owner, name = repo.split("/")
        host = f"{owner}.github.io".lower()
        address = address or f"https://{host}" + ("" if name.lower() == host else f"/{name}")
        source = f"https://github.com/{repo}/archive/{os.environ.get('GITHUB_SHA', 'HEAD')}.zip"
    elif address:
        source = f"{address}/{WHEEL}"
    else:
        return None, None
    return address, f"twinlib[notebooks] @ {source}"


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
    downloads.append(("Everything, as a zip", "fas fa-file-zipper", context["pathto"](ZIP, 1)))
    downloads.append(("twinlib, for pip", "fas fa-cube", context["pathto"](WHEEL, 1)))
    group("Run this chapter", "rocket", launches)
    group("Download", "download", downloads)


def write_downloads(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    site, context = Path(app.outdir), app.config.html_context
    if context["has_pdf"]:
        shutil.copy(site.parent / PDF, site)
    address, requirement = published(context["repository"], app.config.html_baseurl)
    files = edition(Path(app.srcdir), address, requirement)
    for name, text in list(files.items()):  # js/downloads.js says why
        files[f"_static/{name}.js"] = f"document.currentScript.dataset.text = {json.dumps(text)};"
    if context["repository"]:  # Binder builds its image from these two
        files[f"{FOLDER}/requirements.txt"] = f"{requirement}\n"
        files[f"{FOLDER}/runtime.txt"] = "python-3.11\n"
    for folder in {Path(name).parent for name in files}:
        shutil.rmtree(site / folder, ignore_errors=True)
    write(files, site)


def setup(app: Sphinx) -> None:
    app.connect("config-inited", configure)
    app.connect("html-page-context", add_buttons, priority=600)  # after the theme's own
    app.connect("build-finished", write_downloads)
