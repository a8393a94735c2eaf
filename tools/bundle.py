"""Pack everything that a class needs into one zip, for a room with no network."""

import shutil
import tempfile
from pathlib import Path

from tools import BUILD, ROOT, SITE, python
from tools.site import book

NAME = "svm-book"
README = """\
index.html   The book. Open it in a browser: it needs neither a network nor Python.
slides/      Four lectures, lecture-1.html to lecture-4.html. Press S for the speaker's notes.
labs/        The labs, as students get them.
notebooks/   The chapters as notebooks.
{pdf}
To run the labs and notebooks you need Python 3.11 or later and, once, a network, from which pip
fetches NumPy and the other packages. In this folder:

    python -m pip install "./{wheel}[notebooks]" jupyterlab jupyterlab-myst
    python -m jupyterlab
"""


def pack(site: Path, destination: Path) -> Path:
    """Zip a built site with a new wheel, and return the zip's path."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary) / NAME
        shutil.copytree(site, folder, ignore=shutil.ignore_patterns("*.map", "*.po", "*.mo"))
        for licence in ROOT.glob("LICENSE*"):
            shutil.copy(licence, folder)
        python("-m", "hatchling", "build", "--target=wheel", "--directory", folder)
        (wheel,) = folder.glob("*.whl")
        pdf = "book.pdf     The book for printing.\n" if (folder / "book.pdf").exists() else ""
        (folder / "README.txt").write_text(README.format(wheel=wheel.name, pdf=pdf))
        return Path(shutil.make_archive(str(destination / NAME), "zip", temporary, NAME))


def bundle() -> None:
    """Zip the site, slides, labs, notebooks and wheel, and the PDF if it has been built."""
    book()
    archive = pack(SITE, BUILD)
    print(f"The bundle is {archive} ({archive.stat().st_size / 1e6:.1f} MB)")
