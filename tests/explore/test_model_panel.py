"""What is drawn of a model is what the model predicts."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from matplotlib.path import Path
from sklearn.compose import make_column_transformer
from sklearn.datasets import make_blobs, make_moons
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from twinlib import GEPSVM, KSVM, LSTSVM, PSVM, SVM, TWSVM
from twinlib.explore import explore, model_panel, plot_model
from twinlib.explore.figure import png

MOONS = make_moons(80, noise=0.2, random_state=0)
BLOBS = make_blobs(90, random_state=2)


def paths(panel, label):
    return [path for mark in panel.marks if mark.label == label for path in mark.paths]


def covers(rings, P):
    """Outlines count one way round and holes the other."""
    winding = np.zeros(len(P))
    for ring in rings:
        x, y = ring.T
        winding += np.sign(x @ np.roll(y, -1) - y @ np.roll(x, -1)) * Path(ring).contains_points(P)
    return winding != 0


@pytest.mark.parametrize("data", [MOONS, BLOBS], ids=["two", "three"])
@pytest.mark.parametrize(
    "model",
    [
        SVM(),
        SVC(gamma=2),
        PSVM(),
        GEPSVM(),
        TWSVM(C=0.1, rule="raw"),
        LSTSVM(kernel="rbf"),
        KSVM(k=7, gamma=2, C=10, random_state=0),
        KSVM(k=3, estimator=LSTSVM(), random_state=0),
        KNeighborsClassifier(),
        make_pipeline(StandardScaler(), TWSVM(C=0.1)),
    ],
    ids=str,
)
def test_regions_agree_with_predict(model, data):
    panel = model_panel(model.fit(*data), *data)
    P = np.random.default_rng(0).uniform(*np.transpose(panel.limits()), size=(3000, 2))
    fills = [mark for mark in panel.marks if mark.kind == "fill"]
    for c, fill in zip(model.classes_, fills, strict=True):
        assert np.mean(covers(fill.paths, P) == (model.predict(P) == c)) > 0.99


def test_linear_twin_lines_are_exact():
    model = GEPSVM().fit(*MOONS)
    panel = model_panel(model, *MOONS, xlim=(-1e3, 1e3), ylim=(-1e3, 1e3))  # both bisectors show
    ends = np.vstack(paths(panel, "decision boundary"))
    assert ends.shape == (4, 2)
    assert np.abs(model.decision_function(ends)).max() < 1e-9
    assert np.abs(model.plane_values(paths(panel, "plane of class 1")[0])[:, 1]).max() < 1e-9


def test_a_flat_plane_warns_and_is_not_drawn():
    X, y = [[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1]
    scene = explore(TWSVM(C=100), X, y).default
    assert "flat" in scene.warnings[0]
    assert paths(scene.panels[0], "plane of class +1") == []
    assert paths(scene.panels[0], "decision boundary") == []


def test_a_pipeline_on_a_data_frame_keeps_names_as_text():
    X = pd.DataFrame(MOONS[0], columns=["giá $a^$", "<b>"])
    y = pd.Series(MOONS[1]).map({0: "_no", 1: "$yes^$"})
    pipeline = make_pipeline(make_column_transformer((StandardScaler(), list(X))), SVC())
    explorer = explore(pipeline, X, y, svc__C=[0.1, 1], svc__kernel=["linear", "rbf"])
    assert explorer.settings() == {"svc__C": 1, "svc__kernel": "rbf"}
    assert not hasattr(pipeline[-1], "classes_")
    assert png(explorer.figure(), 40).startswith(b"\x89PNG")
    rings = paths(explorer.default.panels[0], "support vector")[0]
    np.testing.assert_array_equal(rings, MOONS[0][pipeline.fit(X, y)[-1].support_])
    ax = plot_model(pipeline, X, y, ax=Figure().add_subplot())
    assert ax.get_xlabel() == "giá $a^$"
    assert {"_no", "$yes^$"} <= {text.get_text() for text in ax.get_legend().get_texts()}


def test_row_numbers_are_not_applied_to_other_data():
    X, y = MOONS
    assert paths(model_panel(TWSVM(C=0.1).fit(X, y), X[:20], y[:20]), "support vector") == []


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="exactly two columns"):
        explore(SVM(), np.eye(3), [0, 1, 1])
    with pytest.raises(ValueError, match="no parameter 'c'"):
        explore(SVM(), *MOONS, c=[1])
    with pytest.raises(TypeError, match=r"C=\[1\]"):
        explore(SVM(), *MOONS, C=1)
