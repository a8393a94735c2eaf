"""SVM against examples solved by hand, against scikit-learn's SVC, and against KKT."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import make_moons
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC

from twinlib import SVM

pytestmark = [
    pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning"),
    pytest.mark.parametrize("solver", ["auto", "cvxopt"]),
]
FOUR = [[0, 0], [2, 0], [0, 2], [3, 3]], [-1, 1, 1, 1]
XOR = [[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1]


@pytest.mark.parametrize("C", [1, 10, 1e6, np.inf])
def test_exact_example_with_no_slack(solver, C):
    model = SVM(C=C, solver=solver).fit(*FOUR)
    assert_allclose(model.coef_, [[1, 1]], atol=1e-5)
    assert_allclose(model.intercept_, [-1], atol=1e-5)
    assert_allclose(model.alpha_, [1, 1 / 2, 1 / 2, 0], atol=1e-5)
    assert_allclose(model.objective_, 1, atol=1e-5)
    assert_array_equal(model.support_, [0, 1, 2])
    assert_array_equal(model.support_vectors_, FOUR[0][:3])


def test_exact_example_with_slack(solver):
    model = SVM(C=1 / 4, solver=solver).fit(*FOUR)
    assert_allclose(model.coef_, [[1 / 4, 1 / 4]], atol=1e-6)
    assert_allclose(model.intercept_, [1 / 2], atol=1e-6)
    assert_allclose(model.alpha_, [1 / 4, 1 / 8, 1 / 8, 0], atol=1e-6)
    assert_allclose(model.xi_, [3 / 2, 0, 0, 0], atol=1e-6)
    assert_allclose(model.objective_, 7 / 16, atol=1e-6)


@pytest.mark.parametrize("C", [0.01, 1, 100])
@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf", lambda X, T: (X @ T.T + 2) ** 2])
def test_agrees_with_svc(blobs, solver, kernel, C):
    (X, y), (queries, _) = blobs(), blobs(seed=1)
    options = {"C": C, "kernel": kernel, "degree": 2, "coef0": 0.5}
    model, svc = SVM(solver=solver, **options).fit(X, y), SVC(tol=1e-8, **options).fit(X, y)
    assert_allclose(model.decision_function(queries), svc.decision_function(queries), atol=2e-3)
    assert_array_equal(model.support_, np.sort(svc.support_))


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_agrees_with_svc_on_real_data_with_weights(cancer, solver, kernel):
    X, y = cancer
    s = np.random.default_rng(0).uniform(0.2, 3, 300)
    options = {"kernel": kernel, "class_weight": {-1: 3, 1: 0.5}}
    model = SVM(solver=solver, **options).fit(X[:300], y[:300], s)
    svc = SVC(tol=1e-8, **options).fit(X[:300], y[:300], s)
    assert_allclose(model.decision_function(X), svc.decision_function(X), atol=1e-3)


@pytest.mark.parametrize("seed", range(10))
def test_kkt_conditions(blobs, solver, seed):
    rng = np.random.default_rng(seed)
    X, y = blobs(rng.integers(10, 80), rng.integers(1, 6), seed)
    C = 10 ** rng.uniform(-2, 2)
    model = SVM(C=C, solver=solver).fit(X, y)
    alpha, margin = model.alpha_, y * model.decision_function(X)
    assert_allclose(model.coef_[0], (y * alpha) @ X, atol=1e-6)
    assert abs(y @ alpha) < 1e-6 * C
    assert alpha.min() >= 0 and alpha.max() <= C
    assert (margin[alpha < C] >= 1 - 1e-3).all()
    assert (margin[alpha > 0] <= 1 + 1e-3).all()
    assert model.duality_gap_ < 1e-4


def test_bounded_vectors_take_no_part_in_the_intercept(solver):
    model = SVM(solver=solver).fit([[0], [1], [3], [4], [-20]], [-1, -1, 1, 1, 1])
    assert_allclose(model.intercept_, [1], atol=1e-5)


def test_with_no_free_vector_the_intercept_is_the_middle_of_its_interval(solver):
    model = SVM(C=0.01, solver=solver).fit([[0], [1], [3], [8]], [-1, -1, 1, 1])
    assert_allclose(model.intercept_, [-0.4], atol=1e-6)


@pytest.mark.parametrize(
    "X, kernel",
    [
        ([[0], [1], [2], [3]], "linear"),
        ([[0], [0], [1], [2]], "rbf"),
        ([[5], [5], [5], [5]], "linear"),
    ],
)
def test_hard_margin_refuses_classes_that_cannot_be_separated(solver, X, kernel):
    with pytest.raises(ValueError, match="cannot be separated"):
        SVM(C=np.inf, kernel=kernel, solver=solver).fit(X, [-1, 1, -1, 1])


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_hard_margin_is_the_limit_of_the_soft_one(blobs, solver, kernel):
    X, y = blobs(apart=3) if kernel == "linear" else make_moons(60, noise=0.1, random_state=0)
    model = SVM(C=np.inf, kernel=kernel, gamma=1, solver=solver).fit(X, y)
    svc = SVC(C=1e8, kernel=kernel, gamma=1, coef0=1, tol=1e-8).fit(X, y)
    assert_allclose(model.decision_function(X), svc.decision_function(X), atol=1e-3)


def test_xor_gives_w_zero_and_needs_no_special_case(solver):
    model = SVM(solver=solver).fit(*XOR)
    assert_allclose(model.coef_, 0, atol=1e-6)
    assert_allclose(model.objective_, 4)


def test_shifting_the_data_changes_only_b(blobs, solver):
    X, y = blobs()
    here, there = SVM(solver=solver).fit(X, y), SVM(solver=solver).fit(X + 5e3, y)
    assert_allclose(there.decision_function(X + 5e3), here.decision_function(X), atol=1e-4)


def test_scaling_the_data_by_t_acts_as_C_times_t_squared(blobs, solver):
    X, y = blobs()
    scaled, plain = SVM(C=1, solver=solver).fit(X / 4, y), SVM(C=1 / 16, solver=solver).fit(X, y)
    assert_allclose(scaled.decision_function(X / 4), plain.decision_function(X), atol=1e-4)


def test_a_fit_cut_short_warns(cancer, solver):
    with pytest.warns(ConvergenceWarning) as caught:
        model = SVM(solver=solver, max_iter=3).fit(*cancer)
    assert any("duality gap" in str(w.message) for w in caught)
    assert model.duality_gap_ > 1e-2
