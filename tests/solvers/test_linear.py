"""The linear systems, against NumPy's general routines."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from twinlib.solvers.linear import divide, ridge_factor, ridge_solve, solve

tall_and_wide = pytest.mark.parametrize("shape", [(30, 5), (5, 5), (5, 30)], ids=str)


@tall_and_wide
def test_factor_solve_and_divide(shape):
    rng = np.random.default_rng(0)
    E, F = rng.normal(size=shape), rng.normal(size=(4, shape[1]))
    M = E.T @ E + 0.3 * np.eye(shape[1])
    R = ridge_factor(E, 0.3)
    assert not np.tril(R, -1).any()
    assert_allclose(R.T @ R, M, atol=1e-12)
    assert_allclose(divide(F, R) @ R, F)
    assert_allclose(solve(R, F.T), np.linalg.solve(M, F.T))
    assert_allclose(ridge_solve(E, 0.3, F.T), np.linalg.solve(M, F.T))


def test_a_ridge_survives_though_forming_the_product_would_round_it_away():
    """Two equal columns of length 1e9: the smaller singular value of R is the ridge's root."""
    R = ridge_factor(np.full((100, 2), 1e8), 1e-4)
    assert_allclose(abs(np.prod(R.diagonal())), np.sqrt(2e18 * 1e-4), rtol=1e-6)


@pytest.mark.parametrize("E", [np.ones((5, 2)), np.eye(2, 3), np.eye(3) * [1, 1, 0]])
def test_a_singular_system_is_refused(E):
    with pytest.raises(ValueError, match="singular"):
        ridge_factor(E, 0)


def test_very_many_rows_in_uneven_units_are_divided_as_accurately_as_a_few():
    F = np.random.default_rng(0).normal(100, 1, (1000, 4)) * [1e-4, 1, 1e4, 1e8]
    W = divide(F, ridge_factor(F, 0))
    assert_allclose(W @ ridge_factor(F, 0), F, rtol=1e-12)
    assert_allclose(W[:5], divide(F[:5], ridge_factor(F, 0)), atol=1e-13)


def test_a_wide_system_keeps_its_digits_when_the_ridge_is_tiny():
    """With b = E'u the answer is E'(EE' + ridge I)^-1 u, in which nothing cancels."""
    rng = np.random.default_rng(0)
    E, u = 1000 * rng.normal(size=(20, 50)), rng.normal(size=20)
    x = ridge_solve(E, 1e-8, u @ E)
    assert_allclose(E @ x, E @ E.T @ np.linalg.solve(E @ E.T + 1e-8 * np.eye(20), u), rtol=1e-7)
