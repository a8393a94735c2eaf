"""kSVM on a real Dask cluster: two worker processes on this machine's loopback."""

import os

import cloudpickle
import joblib
import numpy as np
import pytest
from distributed import Client, LocalCluster
from joblib._dask import DaskDistributedBackend
from numpy.testing import assert_array_equal
from sklearn.dummy import DummyClassifier

from twinlib import KSVM


@pytest.fixture(scope="module")
def client():
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    )
    with cluster, Client(cluster) as client:
        yield client


@pytest.mark.parametrize("overlap", [1, 2])
def test_the_cluster_gives_the_same_model(client, blobs, overlap):
    X, y = blobs(2000)
    alone = KSVM(k=8, overlap=overlap, random_state=0).fit(X, y)
    with joblib.parallel_config(backend="dask"):
        shared = KSVM(k=8, overlap=overlap, n_jobs=-1, random_state=0).fit(X, y)
    assert_array_equal(shared.predict(X), alone.predict(X))
    np.testing.assert_allclose(shared.decision_function(X), alone.decision_function(X), atol=1e-2)


def test_the_cells_are_fitted_in_the_workers(client, blobs):
    class Witness(DummyClassifier):  # local, so that it is sent to the workers whole
        def fit(self, X, y):
            self.rows_, self.process_ = len(X), os.getpid()
            return super().fit(X, y)

    X, y = blobs(2000, apart=0)
    with joblib.parallel_config(backend="dask"):
        model = KSVM(k=8, estimator=Witness(), n_jobs=-1, random_state=0).fit(X, y)
    assert [cell.rows_ for cell in model.estimators_] == np.bincount(model.labels_).tolist()
    assert {cell.process_ for cell in model.estimators_} <= set(client.run(os.getpid).values())


def test_each_task_carries_only_its_cells_rows(client, blobs):
    sizes = []

    class Weighing(DaskDistributedBackend):
        def submit(self, func, callback=None):
            sizes.extend(len(cloudpickle.dumps(task)) for task in func.items)
            return super().submit(func, callback)

    X, y = blobs(4000, 20)
    with joblib.parallel_config(backend=Weighing()):
        model = KSVM(k=16, n_jobs=-1, random_state=0).fit(X, y)
    row = X[0].nbytes + 16  # with its label and its weight
    extra = np.sort(sizes) - row * np.sort(model.cell_sizes_)
    assert extra.min() >= -16 * model.cell_sizes_.max() and extra.max() < 10_000
