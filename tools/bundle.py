"""The zip for a room with no network."""

import shutil

from tools import BUILD, SITE
from tools.archive import NAME, pack
from tools.site import book

__all__ = ["NAME", "bundle", "pack"]


def bundle() -> None:
    """Zip the site, slides, labs, notebooks and wheel, and the PDF if it has been built."""
    book()
    archive = shutil.copy(SITE / f"{NAME}.zip", BUILD)
    print(f"The bundle is {archive}")
