"""The README's figures are the recorded ones, its example runs, and its links lead somewhere."""

import re
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_headline_figures_are_those_of_the_results_file():
    script = runpy.run_path(str(ROOT / "benchmarks" / "headlines.py"))
    assert script["headlines"]() in README


def test_the_example_fits_a_good_model(capsys):
    exec(re.search(r"```python\n(.*?)```", README, re.DOTALL)[1], {})
    assert float(capsys.readouterr().out.split()[0]) > 0.9


@pytest.mark.parametrize("page", ["README.md", *(f"docs/{p.name}" for p in ROOT.glob("docs/*.md"))])
def test_relative_links_exist(page):
    text = (ROOT / page).read_text(encoding="utf-8")
    targets = re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)"#]+)', text)
    assert [t for t in targets if not (ROOT / page).parent.joinpath(t).exists()] == []
