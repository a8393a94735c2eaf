"""The four solvers of min 1/2 zeta'zeta + sum(c max(0, 1 - W zeta)), against one another."""

import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose

from twinlib.solvers.interior import interior_point
from twinlib.solvers.qp import solve_dual
from twinlib.solvers.screening import solve_hinge
from twinlib.solvers.working_set import solve_wide


def problem(m, d, seed):
    rng = np.random.default_rng(seed)
    return (rng.normal(size=(m, d)) + 1) / np.sqrt(d), rng.uniform(0.1, 2, m)


def assert_certified(point, W, c):
    assert (point.alpha >= 0).all() and (point.alpha <= c * (1 + 1e-12)).all()
    primal = point.zeta @ point.zeta / 2 + c @ np.maximum(1 - W @ point.zeta, 0)
    dual = point.alpha.sum() - np.sum((W.T @ point.alpha) ** 2) / 2
    assert_allclose([point.primal, point.dual], [primal, dual], rtol=1e-10)
    assert_allclose(dual, primal, rtol=1e-8)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("shape", [(1, 1), (1, 5), (50, 1), (50, 4), (20, 20), (20, 60)], ids=str)
def test_the_interior_point_method_agrees_with_cvxopt(shape, seed):
    W, c = problem(*shape, seed)
    point = interior_point(W, c, 1e-10)
    assert_certified(point, W, c)
    alpha, _ = solve_dual(W @ W.T, c, None, 100, False)
    assert_allclose(point.zeta, W.T @ alpha, atol=1e-4)


@pytest.mark.parametrize("order", ["random", "sorted", "a few heavy rows"])
def test_screening_changes_only_the_time(order):
    W, c = problem(13_000, 3, 0)
    if order == "sorted":
        W = W[np.argsort(W.sum(axis=1))]
    elif order == "a few heavy rows":  # which a sample is likely to miss
        c[:3], W[:3] = 1e4, -W[:3]
    point = solve_hinge(W, c, 1e-10)
    assert_certified(point, W, c)
    assert_allclose(point.zeta, interior_point(W, c, 1e-10).zeta, atol=1e-3)


@pytest.mark.parametrize("price", [1e-4, 1, 1e4])
def test_the_working_set_changes_only_the_time(price):
    W, c = problem(100, 120, 0)
    R = np.eye(120) + np.triu(np.random.default_rng(1).uniform(0, 0.1, (120, 120)))
    point = solve_wide(W @ R, R, price * c, 1e-10, 200, False)
    assert_certified(point, W, price * c)
    assert_allclose(point.zeta, interior_point(W, price * c, 1e-10).zeta, atol=1e-4)


def test_without_cvxopt_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "cvxopt", None)
    with pytest.raises(ImportError, match="pip install cvxopt"):
        solve_dual(np.eye(2), np.ones(2), None, 100, False)
