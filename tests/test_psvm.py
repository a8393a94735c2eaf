"""PSVM against an example solved by hand, ridge regression and the paper's formulas."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.exceptions import NotFittedError
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import rbf_kernel

from twinlib import PSVM

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")
THREE = [[-1], [1], [4]], [-1, 1, 1]
tall_and_wide = pytest.mark.parametrize("shape", [(60, 3), (20, 19), (20, 20), (15, 80)], ids=str)


def augment(X):
    return np.column_stack([X, np.ones(len(X))])


def test_exact_example():
    model = PSVM(C=1).fit(*THREE)
    assert_allclose([model.coef_.item(), model.intercept_.item()], [1 / 3, -1 / 12])
    assert_allclose([model.u_, model.xi_], [[7 / 12, 3 / 4, -1 / 4]] * 2)
    assert_allclose(model.objective_, 13 / 24)
    assert_allclose(model.decision_function([[1 / 4]]), 0, atol=1e-12)


@tall_and_wide
@pytest.mark.parametrize("C", [1e-3, 1, 1e3])
@pytest.mark.parametrize("weighted", [False, True])
def test_is_ridge_regression_on_the_labels(blobs, shape, C, weighted):
    X, y = blobs(*shape)
    s = np.arange(len(y)) % 4 / 2 if weighted else None
    model = PSVM(C=C).fit(X, y, s)
    ridge = Ridge(alpha=1 / C, fit_intercept=False, solver="svd").fit(augment(X), y, s)
    assert_allclose(np.append(model.coef_, model.intercept_), ridge.coef_, atol=1e-8)


@tall_and_wide
def test_multipliers_match_both_sherman_morrison_woodbury_forms(blobs, shape):
    (X, y), C, (m, n) = blobs(*shape), 3.0, shape
    H, e = y[:, None] * augment(X), np.ones(m)
    model = PSVM(C=C).fit(X, y)
    assert_allclose(model.u_, np.linalg.solve(np.eye(m) / C + H @ H.T, e), atol=1e-9)
    small = np.linalg.solve(np.eye(n + 1) / C + H.T @ H, H.T @ e)
    assert_allclose(model.u_, C * (e - H @ small), atol=1e-9)
    assert_allclose(np.append(model.coef_, model.intercept_), H.T @ model.u_, atol=1e-9)


@pytest.mark.parametrize("n_landmarks", [None, 10])
def test_kernel_form_is_ridge_regression_on_the_kernel_matrix(blobs, n_landmarks):
    (X, y), (queries, _) = blobs(), blobs(seed=1)
    model = PSVM(C=5, kernel="rbf", gamma=0.5, n_landmarks=n_landmarks, random_state=0).fit(X, y)
    Z, Z_queries = (augment(rbf_kernel(T, model.landmarks_, gamma=0.5)) for T in (X, queries))
    ridge = Ridge(alpha=1 / 5, fit_intercept=False).fit(Z, y)
    assert_allclose(model.decision_function(queries), ridge.predict(Z_queries), atol=1e-9)


def test_penalising_the_function_is_kernel_ridge_regression(blobs):
    (X, y), (queries, _) = blobs(), blobs(seed=1)
    model = PSVM(C=5, kernel="rbf", gamma=0.5, penalty="function").fit(X, y)
    ridge = KernelRidge(alpha=1 / 5, kernel="precomputed").fit(rbf_kernel(X, gamma=0.5) + 1, y)
    expected = ridge.predict(rbf_kernel(queries, X, gamma=0.5) + 1)
    assert_allclose(model.decision_function(queries), expected, atol=1e-7)


def test_penalising_the_function_with_a_linear_kernel_is_the_linear_model(blobs):
    X, y = blobs()
    model = PSVM(kernel=lambda X, T: X @ T.T, penalty="function").fit(X, y)
    assert_allclose(model.decision_function(X), PSVM().fit(X, y).decision_function(X), atol=1e-8)


def test_xor_gives_w_zero_and_needs_no_special_case():
    model = PSVM().fit([[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1])
    assert_allclose(np.append(model.coef_, model.intercept_), 0, atol=1e-12)


def test_epsilon_support_vectors_by_threshold():
    model = PSVM().fit(*THREE)  # xi = 7/12, 3/4, -1/4
    found = [model.epsilon_support(tau).tolist() for tau in (0.1, 0.3, 0.6, 0.8)]
    assert found == [[], [2], [0, 2], [0, 1, 2]]
    assert_array_equal(model.epsilon_support(), [2])


def test_epsilon_support_vectors_by_fraction(blobs):
    X, y = blobs(1000)
    model = PSVM().fit(X, y)
    nearest = np.argsort(np.abs(model.decision_function(X) - y))
    assert_array_equal(model.epsilon_support(), np.sort(nearest[:10]))
    assert_array_equal(model.epsilon_support(fraction=0.25), np.sort(nearest[:250]))


@pytest.mark.parametrize(
    "arguments, message",
    [
        ({"tau": -1}, "tau must be"),
        ({"tau": np.nan}, "tau must be"),
        ({"fraction": 0}, "fraction must be"),
        ({"fraction": 1.5}, "fraction must be"),
        ({"fraction": "1%"}, "fraction must be"),
        ({"tau": 1, "fraction": 0.5}, "not both"),
    ],
)
def test_epsilon_support_refuses_bad_arguments(arguments, message):
    with pytest.raises(ValueError, match=message):
        PSVM().fit(*THREE).epsilon_support(**arguments)


def test_epsilon_support_needs_a_fitted_binary_model(corners):
    with pytest.raises(NotFittedError):
        PSVM().epsilon_support()
    model = PSVM().fit(*corners)
    with pytest.raises(ValueError, match="two classes"):
        model.epsilon_support()
    assert len(model.estimators_[0].epsilon_support(fraction=0.5)) == 20
