"""The closing chapter's explorers show what its text says that they show."""

import numpy as np
from scipy.optimize import minimize

from twinlib import PSVM, SVM
from twinlib.lessons import relatives


def test_only_lstsvm_is_parallel_at_one_wherever_the_points_are():
    explorer = relatives.two_twins()
    X, y = explorer.points
    dragged = X + np.random.default_rng(0).normal(0, 0.3, X.shape)
    for points in X, dragged:
        twsvm, lstsvm = explorer.scene(C=1, X=points, y=y).panels
        assert lstsvm.readouts["angle between the planes"] == "0°"
        assert twsvm.readouts["angle between the planes"] != "0°"
    for panel in explorer.scene(C=0.003).panels:
        assert float(panel.readouts["training accuracy"].rstrip("%")) > 95


def test_one_against_the_rest_loses_the_middle_class():
    explorer = relatives.several_classes()

    def errors(height, method):
        panels = explorer.scene(height=height, method=method).panels
        return [int(panel.readouts["misclassified"].split()[0]) for panel in panels]

    assert errors(0, PSVM) == [0, 25]
    assert errors(3, PSVM) == errors(3, SVM) == [0, 0]
    assert max(errors(0, SVM)) <= 3

    X, y = relatives.three_classes(0)
    f = SVM(multi_class="ovr").fit(X, y).decision_function(X)
    assert np.allclose(f[:, 1], -1, atol=1e-3)


def test_the_drawn_regions_are_the_models_own():
    X, y = relatives.three_classes(2)
    panels = relatives.several_classes().scene(height=2, method=SVM).panels
    for scheme, panel in zip(["ovo", "ovr"], panels, strict=True):
        model = SVM(multi_class=scheme).fit(X, y)
        fills = [mark.paths[0][:-1] for mark in panel.marks if mark.kind == "fill"]
        for label, corners in zip([1, 2, 3], fills, strict=False):
            just_inside = 0.99 * corners + 0.01 * corners.mean(axis=0)
            assert (model.predict(just_inside) == label).all()
        if scheme == "ovo":
            assert (model.decision_function([fills[3].mean(axis=0)]).round() == 1).all()


def test_stochastic_steps_approach_the_optimum_unevenly_and_slower_at_a_large_c():
    X, y = relatives.stochastic_data()
    DZ = y[:, None] * np.column_stack([X, np.ones(len(y))])
    dual = minimize(
        lambda alpha: np.sum((alpha @ DZ) ** 2) / 2 - alpha.sum(),
        np.zeros(len(y)),
        jac=lambda alpha: DZ @ (alpha @ DZ) - 1,
        bounds=[(0, 1)] * len(y),
        tol=1e-14,
    )
    _, path, excess, best = relatives.stochastic_run(1)
    assert np.allclose(best, dual.x @ DZ, atol=1e-3)
    assert np.allclose(path[-1], best, atol=0.05)
    assert (np.diff(excess) > 0).mean() > 0.1

    _, path, excess, _ = relatives.stochastic_run(10)
    assert excess[999] > 100 * relatives.stochastic_run(0.1)[2][999]
    after_one_pass, final = (DZ @ path[[49, -1]].T > 0).mean(axis=0)
    assert abs(after_one_pass - final) < 0.05 and excess[49] > 3
