"""TWSVM's proof of optimality, worked out again from the stored planes and multipliers.

Any z gives an upper bound on the optimum, and any 0 <= alpha <= C a lower one. Nothing below uses
twinlib's kernels or solvers.
"""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import make_classification, make_moons
from sklearn.exceptions import ConvergenceWarning

from twinlib import TWSVM

pytestmark = pytest.mark.filterwarnings(
    "error::UserWarning",
    "error::RuntimeWarning",
    "ignore::twinlib.FlatPlaneWarning",
    "ignore::twinlib.RuleWarning",
)
every_C = pytest.mark.parametrize("C", [1e-3, 1e-1, 1, 1e2, 1e4, 1e6])


def true_gaps(model, X, y, s=None):
    """Return the relative duality gap of each plane, in the order of classes_."""
    s = np.ones(len(X)) if s is None else s
    if model.kernel == "linear":
        features, w = X, model.coef_
    else:
        features = np.exp(-model.gamma_ * cdist(X, model.landmarks_, "sqeuclidean"))
        w = model.dual_coef_
    Z = np.column_stack([features, np.ones(len(X))])
    planes = np.column_stack([w, model.intercept_])
    gaps = []
    for label, z, alpha in zip(
        model.classes_, [planes[0], -planes[1]], [model.beta_, model.alpha_], strict=True
    ):
        own = y == label
        F, c = Z[~own], model.C * s[~own]
        E = np.vstack([np.sqrt(s[own, None]) * Z[own], np.sqrt(model.epsilon) * np.eye(len(z))])
        assert (alpha >= 0).all() and (alpha <= c * (1 + 1e-12)).all()
        primal = np.sum((E @ z) ** 2) / 2 + c @ np.maximum(1 - F @ z, 0)
        u = np.linalg.solve(np.linalg.qr(E, mode="r").T, F.T @ alpha)
        gaps.append((primal - alpha.sum() + u @ u / 2) / primal)
    return np.array(gaps)


def assert_optimal(model, X, y, s=None):
    gaps = true_gaps(model.fit(X, y, sample_weight=s), X, y, s)
    assert np.abs(gaps).max() <= 1e-6
    assert model.duality_gap_.max() <= 1e-6


def uneven_weights(m):
    rng = np.random.default_rng(1)
    return 10 ** rng.uniform(-2, 2, m) * (rng.random(m) > 0.1)


@every_C
def test_scaled_data(cancer, C):
    assert_optimal(TWSVM(C=C), *cancer)


@every_C
def test_raw_data(raw_cancer, C):
    assert_optimal(TWSVM(C=C), *raw_cancer)


@every_C
@pytest.mark.parametrize("shape", [(1000, 5), (60, 40), (60, 100), (30, 500)], ids=str)
def test_tall_and_wide(blobs, shape, C):
    assert_optimal(TWSVM(C=C), *blobs(*shape))


@every_C
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_weights(blobs, kernel, C):
    assert_optimal(TWSVM(C=C, kernel=kernel), *blobs(150), uneven_weights(150))


@every_C
@pytest.mark.parametrize("n_landmarks", [None, 30])
@pytest.mark.parametrize("gamma", [0.1, 2, 50])
def test_full_and_reduced_kernels(gamma, n_landmarks, C):
    model = TWSVM(C=C, kernel="rbf", gamma=gamma, n_landmarks=n_landmarks, random_state=0)
    assert_optimal(model, *make_moons(200, noise=0.25, random_state=0))


@every_C
def test_full_kernel_on_raw_data(raw_cancer, C):
    X, y = raw_cancer
    assert_optimal(TWSVM(C=C, kernel="rbf"), X[::2], y[::2])


@pytest.mark.parametrize("C", [1e-3, 1, 1e6])
@pytest.mark.parametrize("case", ["noisy", "weights and repeats", "wide linear"])
def test_a_large_wide_problem(blobs, case, C):
    """With over 500 rows in a class and more columns than that, the solver uses a working set."""
    model, s = TWSVM(C=C, kernel="rbf", gamma=2), None
    X, y = make_moons((600, 150), noise=0.25, random_state=0)
    if case == "weights and repeats":
        X, s = X.round(1), uneven_weights(750)
    elif case == "wide linear":
        model, X = TWSVM(C=C), blobs(750, 620)[0] + y[:, None] / 20
    assert_optimal(model, X, y, s)


@every_C
@pytest.mark.parametrize("case", ["noisy", "separable", "weights", "repeats", "raw", "reduced"])
def test_many_rows(case, C):
    """With 8,000 rows a class, the solver works on a sample and on merged rows."""
    m, model, s = 16_000, TWSVM(C=C), None
    X, y = make_classification(m, 8, n_informative=5, flip_y=0.05, random_state=0)
    if case == "separable":
        X[:, 0] += 30 * y
    elif case == "weights":
        s = uneven_weights(m)
    elif case == "repeats":
        X = np.sign(X)
    elif case == "raw":
        X = (X + 5) * np.logspace(-2, 2, 8)
    elif case == "reduced":
        X, y = make_moons(m, noise=0.25, random_state=0)
        model.set_params(kernel="rbf", gamma=1, n_landmarks=30, random_state=0)
    assert_optimal(model, X, y, s)


@pytest.mark.parametrize("solver", ["auto", "cvxopt"])
@pytest.mark.parametrize("max_iter", [1, 3])
def test_a_fit_cut_short_warns_and_reports_its_true_gap(blobs, solver, max_iter):
    X, y = blobs(200)
    with pytest.warns(ConvergenceWarning, match="duality gap.*max_iter"):
        model = TWSVM(solver=solver, max_iter=max_iter).fit(X, y)
    assert model.duality_gap_.max() > 1e-6
    np.testing.assert_allclose(model.duality_gap_, true_gaps(model, X, y), rtol=1e-6, atol=1e-9)


def test_a_tolerance_below_rounding_error_warns_and_keeps_the_best_point(cancer):
    """One model's gaps can round to exactly 0, depending on the processor. Ten models' do not."""
    with pytest.warns(ConvergenceWarning, match="tol=1e-30"):
        models = [TWSVM(C=C, tol=1e-30).fit(*cancer) for C in np.geomspace(0.1, 10, 10)]
    assert max(true_gaps(model, *cancer).max() for model in models) <= 1e-6


def test_several_classes_warn_once(corners):
    with pytest.warns(ConvergenceWarning) as caught:
        model = TWSVM(max_iter=1).fit(*corners)
    assert [w.category for w in caught].count(ConvergenceWarning) == 1
    assert model.duality_gap_.shape == (6, 2)
