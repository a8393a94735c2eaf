"""Memory: what is too large is refused before it is allocated, and the rest works in blocks."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone
from sklearn.metrics.pairwise import rbf_kernel

from twinlib import GEPSVM, KSVM, LSTSVM, PSVM, SVM, TWSVM, limits


@pytest.mark.parametrize(
    "model, advice",
    [(method(kernel="rbf"), "n_landmarks.*KSVM") for method in (PSVM, GEPSVM, TWSVM, LSTSVM)]
    + [
        (TWSVM(kernel="poly", n_landmarks=50_000), "n_landmarks.*KSVM"),
        (SVM(kernel=rbf_kernel), "KSVM.*n_landmarks"),
        (SVM(kernel="rbf", C=np.inf), "KSVM.*n_landmarks"),
        (SVM(solver="cvxopt"), "solver='auto'"),
        (TWSVM(solver="cvxopt"), "solver='auto'"),
    ],
)
def test_too_large_a_matrix_is_refused_before_it_is_allocated(model, advice, blobs, peak_megabytes):
    X, y = blobs(100_000, 2)

    def attempt():
        with pytest.raises(ValueError, match=f"GB of memory.*MAX_ENTRIES.*{advice}"):
            model.fit(X, y)

    assert peak_megabytes(attempt) < 60


@pytest.mark.parametrize("kernel, shape", [("rbf", (60, 3)), ("linear", (60, 60))])
def test_the_limit_can_be_moved(monkeypatch, blobs, kernel, shape):
    X, y = blobs(*shape)
    monkeypatch.setattr(limits, "MAX_ENTRIES", 59**2)
    with pytest.raises(ValueError, match="60 by 60"):
        PSVM(kernel=kernel).fit(X, y)
    monkeypatch.setattr(limits, "MAX_ENTRIES", 60**2)
    assert PSVM(kernel=kernel).fit(X, y).score(X, y) > 0.8


@pytest.mark.filterwarnings("ignore::twinlib.FlatPlaneWarning")
@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize(
    "model",
    [method(kernel="rbf") for method in (SVM, PSVM, GEPSVM, TWSVM, LSTSVM)]
    + [PSVM(kernel="poly"), PSVM(kernel=rbf_kernel), KSVM(k=1)],
    ids=lambda model: f"{type(model).__name__}-{getattr(model, 'kernel', 'rbf')}"[:14],
)
def test_prediction_holds_one_block_at_a_time(model, n_classes, peak_megabytes):
    """With random labels most rows are kept, and a whole kernel matrix takes 80 MB or more."""
    rng = np.random.default_rng(0)
    X, queries = rng.normal(size=(300, 2)), rng.normal(size=(50_000, 2))
    model = clone(model).fit(X, np.arange(300) % n_classes)
    found = []
    assert peak_megabytes(lambda: found.append(model.decision_function(queries))) < 35
    assert_allclose(found[0][::997], model.decision_function(queries[::997]), atol=1e-6)


@pytest.mark.parametrize("linear", [PSVM, GEPSVM, TWSVM, LSTSVM])
def test_a_linear_fit_takes_at_most_three_times_the_data(linear, blobs, peak_megabytes):
    X, y = blobs(100_000, 32)
    assert peak_megabytes(lambda: linear().fit(X, y)) < 3 * X.nbytes / 1e6


@pytest.mark.parametrize("linear", [SVM, PSVM, GEPSVM, TWSVM, LSTSVM])
def test_wide_data_is_solved_in_its_smaller_dimension(linear, blobs, peak_megabytes):
    X, y = blobs(20, 20_000)
    assert peak_megabytes(lambda: linear().fit(X, y)) < 10 * X.nbytes / 1e6
