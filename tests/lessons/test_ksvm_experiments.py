"""What the chapter on the kSVM experiments says of its figures and its recorded results."""

import numpy as np
import pytest
from sklearn.svm import SVC

from benchmarks.ksvm_tables import over_seeds
from twinlib.lessons import ksvm_experiments as lesson
from twinlib.lessons.ksvm_experiments import PRINTED, ours, paper_split

SMALL = ["optdigits", "letter", "isolet", "usps"]


def number(text):
    return float(text.rstrip("%×").replace("−", "-"))


def test_the_printed_parts_add_up_except_in_the_misprinted_row():
    odd = [name for name, row in PRINTED.items() if row.train + row.test != row.rows]
    assert odd == ["optdigits"]
    assert [len(part) for part in paper_split("optdigits")] == [3823, 1797, 3823, 1797]


def test_a_recorded_accuracy_is_what_svc_gives():
    X, X_test, y, y_test = paper_split("optdigits")
    run = ours()["optdigits"]["chosen"]
    accuracy = SVC(C=1e5, gamma=run["gamma"]).fit(X, y).score(X_test, y_test)
    assert 100 * accuracy == pytest.approx(run["SVM"]["accuracy"], abs=0.12)


@pytest.mark.parametrize(("entry", "overlap"), [("kSVM", 1), ("overlap 2", 2)])
def test_ksvm_gives_the_recorded_accuracies_again(entry, overlap):
    run = ours()["optdigits"]["chosen"]
    recorded = run[entry]
    settings = {"k": PRINTED["optdigits"].k, "gamma": run["gamma"], "overlap": overlap}
    again = over_seeds(paper_split("optdigits"), len(recorded["accuracies"]), **settings)
    assert again["accuracies"] == pytest.approx(recorded["accuracies"], abs=0.12)  # two rows
    assert again["work"] == pytest.approx(recorded["work"], rel=0.01)


@pytest.mark.parametrize("name", [*SMALL, "mnist", "covertype"])
def test_gamma_is_the_peak_of_the_validation_curve_and_the_printed_one_only_on_forest(name):
    curve = ours()[name]["validation"]
    chosen = lesson.validation_curves().scene(name=name).panels[0].readouts["chosen γ"]
    assert chosen == curve["gammas"][np.argmax(curve[curve["judge"]])]
    assert np.sign(chosen - PRINTED[name].gamma) == {"mnist": -1, "covertype": 0}.get(name, 1)


@pytest.mark.parametrize("name", SMALL)
def test_overlap_three_comes_within_a_third_of_a_point_of_the_global_svm(name):
    run = ours()[name]["chosen"]
    assert run["kSVM"]["accuracy"] < run["SVM"]["accuracy"] - 1
    assert run["overlap 3"]["accuracy"] > run["SVM"]["accuracy"] - 0.3


def test_the_accuracy_chart_joins_only_the_svm_to_the_published_ksvm():
    panel = lesson.accuracy_chart().scene().panels[1]
    joins = [path for mark in panel.marks if mark.kind == "lines" for path in mark.paths]
    lines = [int(path[0, 1]) for path in joins if len(path) > 1]
    assert [list(PRINTED)[line] for line in lines] == SMALL


@pytest.mark.parametrize("name", SMALL)
def test_small_overlapping_cells_beat_large_ones_at_like_work(name):
    explorer, title = lesson.trade_off(), PRINTED[name].title
    large, small, wasteful = (
        explorer.scene(title=title, k=k, overlap=rho).readouts
        for k, rho in [(5, 1), (20, 2), (5, 3)]
    )
    assert number(small["accuracy"]) > number(large["accuracy"])
    assert number(small["work"]) == pytest.approx(number(large["work"]), rel=0.3)
    assert number(wasteful["work"]) > 100


def test_the_cells_share_out_the_digits_from_nearly_pure_to_mixed():
    explorer = lesson.inside_a_cell()
    cells = [explorer.scene(number=j).readouts for j in range(1, 11)]
    purity = [number(cell["largest class"]) for cell in cells]
    assert sum(cell["rows"] for cell in cells) == 3823
    assert purity == sorted(purity, reverse=True)
    assert purity[0] > 95 and purity[-1] < 60
