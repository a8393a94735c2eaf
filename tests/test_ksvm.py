"""kSVM against the global SVM, and against the published recipe put together from scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.datasets import load_digits
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from twinlib import KSVM, PSVM, SVM, TWSVM, ScaleWarning
from twinlib.datasets import make

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")


def stripes(m, n_classes, seed=0):
    """Diagonal stripes on a square, so that cells differ in the classes that they hold."""
    X = np.random.default_rng(seed).uniform(0, 4, (m, 2))
    return X, np.array(list("abcde"))[X.sum(axis=1).astype(int) % n_classes]


def predict_by_cell(local, kmeans_centres, X, y, queries):
    cells, asked = (cdist(T, kmeans_centres).argmin(axis=1) for T in (X, queries))
    answers = np.empty(len(queries), y.dtype)
    for j in np.unique(asked):
        rows, labels = X[cells == j], y[cells == j]
        pure = len(set(labels)) == 1
        answers[asked == j] = (
            labels[0] if pure else local.fit(rows, labels).predict(queries[asked == j])
        )
    return answers


@pytest.mark.parametrize("n_classes", [2, 3, 5])
@pytest.mark.parametrize("gamma", [0.1, 2, "scale"])
@pytest.mark.parametrize("weighted", [False, True])
def test_one_cell_is_the_global_svm(n_classes, gamma, weighted):
    (X, y), (queries, _) = stripes(200, n_classes), stripes(100, 2, seed=1)
    s = 0.5 + np.arange(200) % 3 if weighted else None
    options = {"C": 5, "gamma": gamma, "tol": 1e-7, "class_weight": {"a": 2} if weighted else None}
    model = KSVM(k=1, **options).fit(X, y, s)
    for whole in SVC(**options), SVM(kernel="rbf", **options):
        expected = whole.fit(X, y, s).decision_function(queries)
        assert_allclose(model.decision_function(queries), expected, atol=1e-3)


@pytest.mark.parametrize("n_classes", [2, 4])
def test_without_overlap_it_is_kmeans_plus_an_svc_in_each_cell(n_classes):
    (X, y), (queries, _) = stripes(900, n_classes), stripes(500, 2, seed=1)
    model = KSVM(k=20, C=10, gamma=2, tol=1e-6, kmeans="converged", random_state=0).fit(X, y)
    kmeans = KMeans(20, init=model.cluster_centers_, n_init=1, tol=0).fit(X)
    assert_allclose(model.cluster_centers_, kmeans.cluster_centers_)
    assert_array_equal(model.labels_, kmeans.labels_)
    assert_array_equal(model.apply(queries), kmeans.predict(queries))
    assert_array_equal(model.cell_sizes_, np.bincount(kmeans.labels_))
    svc = SVC(C=10, gamma=2, tol=1e-6, break_ties=True)
    expected = predict_by_cell(svc, kmeans.cluster_centers_, X, y, queries)
    assert_array_equal(model.predict(queries), expected)


def test_quick_kmeans_finds_cells_nearly_as_compact_as_converged_ones():
    X, y = stripes(5000, 2)
    model = KSVM(k=20, random_state=0).fit(X, y)
    distances = cdist(X, model.cluster_centers_, "sqeuclidean")
    assert_array_equal(model.labels_, distances.argmin(axis=1))
    assert distances.min(axis=1).sum() < 1.2 * KMeans(20, random_state=0).fit(X).inertia_


@pytest.mark.parametrize(
    "local",
    [
        TWSVM(kernel="rbf", gamma=2),
        PSVM(),
        LogisticRegression(),
        KNeighborsClassifier(3),
        RandomForestClassifier(5, random_state=0),
        make_pipeline(StandardScaler(), SVC(break_ties=True)),
    ],
    ids=lambda local: type(local).__name__,
)
@pytest.mark.parametrize("n_classes", [2, 4])
def test_any_classifier_can_go_in_the_cells(local, n_classes):
    (X, y), (queries, _) = stripes(400, n_classes), stripes(200, 2, seed=1)
    model = KSVM(k=5, estimator=local, random_state=0).fit(X, y)
    assert not any(cell is local for cell in model.estimators_)
    expected = predict_by_cell(local, model.cluster_centers_, X, y, queries)
    assert_array_equal(model.predict(queries), expected)


@pytest.mark.parametrize("n_classes", [3, 4])
def test_an_svc_that_scores_pairs_is_not_read_as_scoring_classes(n_classes):
    X, y = stripes(200, n_classes)
    model = KSVM(k=1, estimator=SVC(decision_function_shape="ovo")).fit(X, y)
    assert_array_equal(model.predict(X), SVC(break_ties=True).fit(X, y).predict(X))


def test_weights_are_refused_if_the_local_classifier_cannot_take_them():
    model = KSVM(k=2, estimator=KNeighborsClassifier(), class_weight={"a": 2})
    with pytest.raises(ValueError, match="KNeighborsClassifier.*sample_weight"):
        model.fit(*stripes(100, 2))


@pytest.mark.parametrize("overlap", [1.5, 3, 1e9])
def test_overlap_multiplies_the_rows_and_leaves_the_cells_alone(overlap):
    X, y = stripes(600, 2)
    plain, wide = (KSVM(k=6, overlap=r, random_state=0).fit(X, y) for r in (1, overlap))
    assert_array_equal(wide.labels_, plain.labels_)
    assert_allclose(wide.cell_sizes_, np.minimum(overlap * plain.cell_sizes_, 600), atol=0.5)


def test_cells_that_overlap_fully_are_the_global_svm():
    X, y = stripes(200, 2)
    model = KSVM(k=4, gamma=2, overlap=100, tol=1e-6, random_state=0).fit(X, y)
    svc = SVC(gamma=2, tol=1e-6).fit(X, y)
    assert_allclose(model.decision_function(X), svc.decision_function(X), atol=1e-4)
    assert_array_equal(model.support_, np.sort(svc.support_))


def test_overlap_wins_back_accuracy_on_digits():
    X, y = load_digits(return_X_y=True)
    train, test, options = (X[:1000], y[:1000]), (X[1000:], y[1000:]), {"C": 1e5, "gamma": 1e-3}
    plain, wide = (
        np.mean(
            [
                KSVM(20, overlap=r, random_state=seed, **options).fit(*train).score(*test)
                for seed in range(3)
            ]
        )
        for r in (1, 3)
    )
    assert plain < wide
    assert wide > SVC(**options).fit(*train).score(*test) - 0.015


@pytest.mark.parametrize("local", [None, RandomForestClassifier(3)], ids=["svm", "unseeded"])
@pytest.mark.parametrize("overlap", [1, 2])
def test_the_number_of_workers_changes_nothing(local, overlap):
    X, y = stripes(3000, 3)
    one, *others = (
        KSVM(12, overlap=overlap, estimator=local, n_jobs=n, random_state=0).fit(X, y)
        for n in (1, 2, 3)
    )
    for other in others:
        assert_array_equal(other.decision_function(X), one.decision_function(X))
        assert_array_equal(other.support_, one.support_)


@pytest.mark.parametrize("m, k", [(50, 1), (1400, 1), (5000, 5)])
def test_auto_aims_at_a_thousand_rows_a_cell(blobs, m, k):
    assert len(KSVM(random_state=0).fit(*blobs(m, apart=5)).cluster_centers_) == k


@pytest.mark.parametrize("labels", ["ab", "ba"])
def test_a_cell_with_one_class_predicts_it(blobs, labels):
    X, y = blobs(apart=10)
    y = np.where(y > 0, *labels)
    model = KSVM(k=2, random_state=0).fit(X, y)
    assert_array_equal(model.predict(X), y)
    assert_array_equal(model.decision_function(X) > 0, y == "b")
    assert len(model.support_) == 0


def test_score_columns_follow_the_global_classes_when_cells_lack_some():
    X = np.array([0, 1, 4, 5, 100, 101, 104, 105, 200, 201])[:, None]
    y = np.array(list("ddbbaaddcc"))
    model = KSVM(k=3, gamma=1, random_state=0).fit(X, y)
    assert_array_equal(model.classes_[model.decision_function(X).argmax(axis=1)], y)


@pytest.mark.parametrize("kmeans", ["quick", "converged"])
@pytest.mark.parametrize("overlap", [1, 2])
@pytest.mark.parametrize("seed", range(3))
def test_empty_clusters_are_dropped_with_a_warning(kmeans, overlap, seed):
    X, y = np.repeat([[0.1, 0.3], [1.7, 1.1]], 5, axis=0), np.repeat([0, 1], 5)
    with pytest.warns(ConvergenceWarning, match="1 of the 3 clusters"):
        model = KSVM(k=3, kmeans=kmeans, overlap=overlap, random_state=seed).fit(X, y)
    assert len(model.cluster_centers_) == len(model.estimators_) == 2
    assert_array_equal(model.predict([[0, 0], [2, 1]]), [0, 1])


def test_one_cell_a_row_is_the_nearest_neighbour_rule_and_more_is_refused():
    (X, y), (queries, _) = stripes(30, 3), stripes(100, 2, seed=1)
    expected = KNeighborsClassifier(1).fit(X, y).predict(queries)
    assert_array_equal(KSVM(k=30, random_state=0).fit(X, y).predict(queries), expected)
    with pytest.raises(ValueError, match="k=31"):
        KSVM(k=31).fit(X, y)


def test_data_far_from_the_origin_keeps_its_digits():
    X, y = make("checkerboard", 1000)
    here = KSVM(8, gamma=2, random_state=0).fit(X, y)
    with pytest.warns(ScaleWarning):
        there = KSVM(8, gamma=2, random_state=0).fit(X + 1e8, y)
    assert (here.predict(X) == there.predict(X + 1e8)).mean() > 0.995


def test_lopsided_clusters_take_bounded_memory(blobs, peak_megabytes):
    """The Gram matrix of the large cell would take 900 MB even in single precision."""
    X, y = blobs(15_020, 2, apart=4)
    X[:20, 1] += 3000
    model = KSVM(k=2, gamma=0.1, kmeans="converged", random_state=0)
    assert peak_megabytes(lambda: model.fit(X, y)) < 50
    assert model.cell_sizes_.max() == 15_000
    assert model.score(X[20:], y[20:]) > 0.999


def test_given_centres_are_the_cells_and_an_unused_one_is_not_blamed_on_the_rows(blobs):
    X, y = blobs(n=2)
    centres = np.array([[0.0, -1], [0, 1], [100, 100]])
    with pytest.warns(ConvergenceWarning, match="1 of the 3 clusters.*No row was nearest"):
        model = KSVM(k=3, kmeans=centres).fit(X, y)
    assert_array_equal(model.labels_, X[:, 1] > 0)
    with pytest.raises(ValueError, match="The centres have 1 columns, X 2"):
        KSVM(kmeans=centres[:, :1]).fit(X, y)
