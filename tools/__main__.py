"""Build or test the book."""

import argparse
import shutil
import subprocess
import sys
import tempfile

from tools import ROOT, SITE, python
from tools.bundle import bundle
from tools.pdf import pdf
from tools.site import book, slides


def test() -> None:
    """Run every check, the quick ones first."""
    python("-m", "ruff", "check")
    python("-m", "ruff", "format", "--check")
    python("-m", "mypy")
    pytest = ["-m", "pytest", "-ra", "--numprocesses=logical", "--maxprocesses=4"]
    threads = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    python(*pytest, "tests", "--ignore=tests/browser", "--doctest-modules", "twinlib", **threads)
    python("-m", "benchmarks", "--quick")
    book()
    # The chapters run as a reader downloads them: live, and away from the book's other files.
    with tempfile.TemporaryDirectory() as folder:  # nbmake passes over anything under _build
        sources = [*SITE.glob("notebooks/*.ipynb"), *ROOT.glob("book/labs/*.ipynb")]
        notebooks = sorted(shutil.copy(source, folder) for source in sources)
        python(*pytest, "--nbmake", "--nbmake-timeout=600", *notebooks, **threads)
    python(*pytest, "tests/browser", **threads)


def lab() -> None:
    """Open the notebooks in JupyterLab."""
    python("-m", "jupyterlab", "book/index.ipynb")


def bench() -> None:
    """Run the benchmarks and record their results."""
    python("-m", "benchmarks")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools", description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in [book, slides, pdf, bundle, test, lab, bench]:
        commands.add_parser(command.__name__, help=command.__doc__).set_defaults(run=command)
    try:
        parser.parse_args().run()
    except subprocess.CalledProcessError as error:
        sys.exit(f"Stopped: the last command failed with status {error.returncode}.")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
