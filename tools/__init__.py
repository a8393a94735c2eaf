"""The commands that build and test the book: ``python -m tools --help``."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
BUILD = ROOT / "_build"
SITE = BUILD / "html"


def python(*arguments: str | Path, **environment: str) -> None:
    """Run this environment's Python at the top of the project. A failure raises."""
    print("> python", *arguments, flush=True)
    subprocess.run([sys.executable, *arguments], cwd=ROOT, env=os.environ | environment, check=True)
