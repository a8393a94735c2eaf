"""What the kSVM chapter tells the reader to see in its explorers."""

import numpy as np
import pytest
from sklearn.cluster import KMeans

from twinlib import KSVM
from twinlib.lessons import ksvm


def number(text):
    return float(text.rstrip("%").replace(",", "").replace("−", "-"))


def test_doubling_the_rows_nearly_quadruples_the_kernel_values():
    explorer = ksvm.growth()
    values = np.array([number(scene.readouts["kernel values"]) for _, scene in explorer.scenes()])
    assert values[2:] / values[1:-1] == pytest.approx(3.9, abs=0.3)


def test_lloyds_steps_descend_and_the_unlucky_start_ends_three_times_higher():
    J = np.reshape([number(scene.readouts["J"]) for _, scene in ksvm.lloyd().scenes()], (2, -1))
    assert (np.diff(J) <= 0).all()
    assert (J[:, -1] == J[:, -3]).all()
    assert J[1, -1] > 3 * J[0, -1]


def test_lloyds_history_ends_where_scikit_learn_does():
    X, _ = ksvm.wave()
    centres, _, J = ksvm.lloyd_history(X, X[:5], 200)[-1]
    oracle = KMeans(5, init=X[:5], n_init=1, tol=0).fit(X)
    np.testing.assert_allclose(centres, oracle.cluster_centers_)
    assert pytest.approx(oracle.inertia_) == J


def test_the_second_cell_on_the_track_has_one_class():
    explorer = ksvm.routing()
    first, near, far = (explorer.scene(x1=x).readouts for x in (-0.5, -0.2, 0.1))
    assert first["cell"] != near["cell"] == far["cell"]
    assert near["f(x)"] == far["f(x)"] == "+1.00"


def test_two_pure_cells_have_one_seam_along_their_whole_border():
    model = KSVM(k=2, random_state=0).fit([[-0.5, 0], [0.5, 0]], [-1, 1])
    (seam,) = ksvm.seams(model)
    np.testing.assert_allclose(seam[np.argsort(seam[:, 1])], [[0, -1], [0, 1]], atol=1e-6)


@pytest.mark.parametrize(
    ("k", "gamma", "C", "low", "high"),
    [(1, 10, 10, 0, 0), (24, 10, 10, -3, 0), (6, 0.1, 10, 3, 10), (6, 10, 0.1, -10, -3)],
)
def test_what_the_cells_gain_over_the_global_svm(k, gamma, C, low, high):
    whole, local = (p.readouts for p in ksvm.cells().scene(k=k, gamma=gamma, C=C).panels)
    assert low <= number(local["test accuracy"]) - number(whole["test accuracy"]) <= high
    assert round(100 / k) <= number(local["work"]) < 125 / k


def test_overlap_two_closes_most_of_the_seams_for_four_times_the_work():
    explorer = ksvm.overlap()
    before, after = (explorer.scene(rho=rho).panels[1].readouts for rho in (1, 2))
    assert number(after["seam length"]) < number(before["seam length"]) / 4
    assert number(after["work"]) == pytest.approx(4 * number(before["work"]), abs=2.5)
    assert number(explorer.scene(k=6, rho=3).panels[1].readouts["work"]) > 100
