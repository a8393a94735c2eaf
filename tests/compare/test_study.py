"""Many data sets: the tests against exact values, the tables, and resuming."""

import csv
import io

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LogisticRegression
from statsmodels.stats.multitest import multipletests

from twinlib import PSVM, datasets
from twinlib.compare import Study, compare, compare_many

QUICK = {"budget": 2, "outer": 2, "inner": 2, "progress": False, "kernel": "linear"}


@pytest.fixture(scope="module")
def study():
    """On each of six sets A beats B and B beats C, every time by a different amount."""
    means = {f"set {i}": {"A": 0.9, "B": 0.8 - i / 100, "C": 0.7 - i / 50} for i in range(6)}
    return Study({s: {m: [x - 0.01, x + 0.01] for m, x in row.items()} for s, row in means.items()})


def test_the_tests_on_a_clean_sweep(study):
    assert study.ranks().to_dict() == {"A": 1, "B": 2, "C": 3} and study.best == "A"
    assert_allclose(study.deviations(), 0.01 * np.sqrt(2))
    assert study.friedman() == pytest.approx((12, np.exp(-6)))  # N (k - 1), on two degrees
    assert study.wilcoxon("A", "B") == pytest.approx((0, 2 / 2**6))
    assert_allclose(study.wins("B"), [[0, 0, 6, 1 / 32, 1 / 16], [6, 0, 0, 1 / 32, 1 / 16]])
    assert study.critical_difference() == pytest.approx(2.344 * np.sqrt(12 / 36), abs=1e-3)
    nemenyi = study.posthoc()
    assert nemenyi.A.C < 0.05 < nemenyi.A.B
    assert study.critical_difference(nemenyi.A.C) == pytest.approx(2)
    assert study.posthoc("wilcoxon").loc["A", "C"] == pytest.approx(3 / 32)


def test_holms_correction():
    scores = np.random.default_rng(0).normal(size=(9, 5)) + np.arange(5) / 2
    wins = Study(
        {str(i): dict(zip("abcde", row, strict=True)) for i, row in enumerate(scores)}
    ).wins()
    assert_allclose(wins["p (Holm)"], multipletests(wins.p, method="holm")[1])


def test_rounding_does_not_break_a_tie():
    row = {"A": [0.1, 0.2, 0.3], "B": [0.3, 0.2, 0.1], "C": [0.2, 0.2, 0.2]}
    tied = Study({"x": row, "y": row})
    assert tied.ranks().tolist() == [2, 2, 2] and tied.wins().ties.tolist() == [2, 2]
    assert tied.friedman().pvalue == tied.wilcoxon("A", "B").pvalue == 1


def test_the_diagram_joins_those_that_the_test_cannot_part(study):
    (ax,) = study.diagram().axes
    bars = [list(line.get_xdata()) for line in ax.lines if line.get_linewidth() == 3]
    assert sorted(bars) == [[1, 2], [2, 3]] and "1.35" in ax.get_title()


def test_the_tables(study, tmp_path):
    lines = study.to_latex(tmp_path / "table.tex", digits=1, percent=True).splitlines()
    assert lines[4] == r"set 0 & {\boldmath $90.0 \pm 1.4$} & $80.0 \pm 1.4$ & $70.0 \pm 1.4$ \\"
    assert lines[-3] == r"A wins/ties/losses &  & $6/0/0$ & $6/0/0$ \\"
    assert (tmp_path / "table.tex").read_text().splitlines() == lines
    assert study.to_csv().splitlines()[2].startswith("set 0,B,0.8,0.01414")


def test_names_stay_text():
    row = {"=1+1": [0.9, 0.8], r"$\x_1$ & 5%": [0.7, 0.6]}
    study = Study({"[a]<b>": row, '@x,"y"': row})
    latex = study.to_latex()
    assert r"\$\textbackslash{}x\_1\$ \& 5\%" in latex and r"{[}a{]}\textless{}b" in latex
    assert list(csv.reader(io.StringIO(study.to_csv())))[3][:2] == ['\'@x,"y"', "'=1+1"]
    study.diagram().savefig(io.BytesIO())  # \x is no command of matplotlib's


def test_many_sets_are_each_compared_as_one_is():
    X, y = datasets.make("imbalance")
    options = QUICK | {"methods": ["PSVM", "LSTSVM", LogisticRegression()], "scoring": "accuracy"}
    study = compare_many({"wine": "wine", "rare": (X, y)}, **options)
    assert_array_equal(study.scores["rare"]["LSTSVM"], compare(X, y, **options)["LSTSVM"].scores)
    assert study.table()["largest class"]["rare"] == "0.950"
    assert "Friedman" in repr(study) and "Every set: Not tuned" in repr(study)
    with pytest.raises(ValueError, match="On 'set 2'.*one class"):
        compare_many(["wine", (X, 0 * y)], **options)


FITS = []


class Fragile(PSVM):
    patience = np.inf

    def fit(self, X, y):
        if len(FITS) >= self.patience:
            raise KeyboardInterrupt
        FITS.append(len(X))
        return super().fit(X, y)


def test_an_interrupted_run_resumes_and_never_reuses_stale_results(tmp_path, monkeypatch):
    def fits(**changes):
        FITS.clear()
        options = QUICK | {"methods": Fragile(), "memory": tmp_path} | changes
        return compare_many(["easy", "moons"], **options).means(), len(FITS)

    expected, whole = fits(memory=None)
    monkeypatch.setattr(Fragile, "patience", 17)
    with pytest.raises(KeyboardInterrupt):
        fits()
    monkeypatch.setattr(Fragile, "patience", np.inf)
    resumed, rest = fits()
    assert (whole, rest) == (20, 5) and resumed.equals(expected)
    assert fits(methods=["SVM", Fragile()])[1] == 0
    assert fits(scoring="accuracy")[1] == fits(random_state=1)[1] == 20
    monkeypatch.setattr(Fragile, "edited", lambda self: 1, raising=False)
    assert fits()[1] == 20
