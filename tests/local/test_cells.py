"""The cells' geometry, against distances worked out one by one."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy.spatial.distance import cdist

from twinlib.local.cells import cell_rows, nearest


@pytest.mark.parametrize("n_jobs", [None, 2])
def test_nearest_centre_on_enough_rows_to_be_split_up(n_jobs):
    rng = np.random.default_rng(0)
    X, centres = rng.normal(size=(20_000, 20)) + 1e4, rng.normal(size=(400, 20)) + 1e4
    expected = cdist(X[::50], centres).argmin(axis=1)
    assert_array_equal(nearest(X, centres, n_jobs)[::50], expected)


@pytest.mark.parametrize("overlap", [1, 2, 3])
def test_a_cell_borrows_the_rows_nearest_its_border(overlap):
    rng = np.random.default_rng(0)
    X, centres = rng.uniform(size=(300, 3)), rng.uniform(size=(12, 3))
    labels = cdist(X, centres).argmin(axis=1)
    for j, rows in enumerate(cell_rows(X, centres, labels, overlap)):
        own, outside = np.flatnonzero(labels == j), np.flatnonzero(labels != j)
        home = centres[labels[outside]]
        normals = (home - centres[j]) / np.linalg.norm(home - centres[j], axis=1, keepdims=True)
        to_bisector = ((X[outside] - (home + centres[j]) / 2) * normals).sum(axis=1)
        borrowed = outside[np.argsort(to_bisector)[: (overlap - 1) * len(own)]]
        assert_array_equal(rows, np.union1d(own, borrowed))
