"""Models saved by a release, with `save.py`. Never write a release's file again: add another."""

import pickle
from pathlib import Path

import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone

FILES = sorted(Path(__file__).parent.glob("[0-9]*.pickle"))
CASES = [case for file in FILES for case in pickle.loads(file.read_bytes())]
every_model = pytest.mark.parametrize("model, X, y, queries, scores, labels", CASES)


@every_model
def test_it_loads_and_answers_as_it_did(model, X, y, queries, scores, labels):
    assert_allclose(model.decision_function(queries), scores, rtol=1e-9, atol=1e-9)
    assert_array_equal(model.predict(queries), labels)


@every_model
def test_its_parameters_still_mean_the_same_model(model, X, y, queries, scores, labels):
    assert_allclose(clone(model).fit(X, y).decision_function(queries), scores, rtol=1e-4, atol=1e-4)
