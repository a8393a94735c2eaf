"""Join the modules in ``js/`` into the scripts that the book's pages load."""

from pathlib import Path

from sphinx.application import Sphinx

from twinlib.explore.scripts import join_modules

MODULES = Path(__file__).with_name("js")


def write_scripts(app: Sphinx) -> None:
    if app.builder.format != "html":
        return
    static = Path(app.outdir) / "_static"
    static.mkdir(parents=True, exist_ok=True)
    (static / "book.js").write_text(join_modules(MODULES / "book.js"), encoding="utf-8")
    app.add_js_file("book.js", loading_method="defer")


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", write_scripts)
