"""The SVM inside a cell, against SVC."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.svm import SVC

from twinlib.local import models


@pytest.mark.parametrize("n_classes", [2, 4])
@pytest.mark.parametrize("gamma", [0.05, 3], ids=["single precision", "double precision"])
@pytest.mark.parametrize("max_gram_rows", [1000, 10], ids=["own Gram matrix", "LIBSVM's kernel"])
def test_every_way_of_computing_the_kernel_gives_svc(monkeypatch, max_gram_rows, gamma, n_classes):
    monkeypatch.setattr(models, "MAX_GRAM_ROWS", max_gram_rows)
    rng = np.random.default_rng(0)
    y = rng.integers(n_classes, size=600)
    X, queries = rng.normal(size=(600, 3)) + y[:, None], rng.normal(size=(100, 3))
    X[:, 2] = 1  # constant in this cell, but not in the queries
    local, svc = models.LocalSVM(1, gamma, 1e-7).fit(X, y), SVC(gamma=gamma, tol=1e-7).fit(X, y)
    assert_allclose(local.decision_function(queries), svc.decision_function(queries), atol=1e-3)
