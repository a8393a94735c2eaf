"""The zip for a memory stick, unpacked somewhere else and opened from ``file://``."""

import shutil

from tools.bundle import NAME, pack


def test_the_bundle_is_small_complete_and_works_anywhere(site, visit, dead_controls, tmp_path):
    archive = pack(site, tmp_path)
    assert archive.stat().st_size < 40e6
    shutil.unpack_archive(archive, tmp_path / "ổ USB #1")
    folder = tmp_path / "ổ USB #1" / NAME

    (wheel,) = folder.glob("twinlib-*.whl")
    assert wheel.name in (folder / "README.txt").read_text()
    assert (folder / "notebooks" / "svm.ipynb").exists()
    assert len(list(folder.glob("labs/lab-*.ipynb"))) == 4
    assert (folder / "book.pdf").exists() == (site / "book.pdf").exists()

    page = visit(folder.as_uri(), "book/svm.html")
    assert page.locator("mjx-container").count() > 0
    assert page.locator(".twinlib-explorer svg").count() > 0
    assert dead_controls(page.locator("article.bd-article")) == []
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")

    page = visit(folder.as_uri(), "slides/lecture-1.html")
    page.wait_for_function("Reveal.isReady()")
    page.keyboard.press("Space")
    assert page.evaluate("Reveal.getSlidePastCount()") == 1
