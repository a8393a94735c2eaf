from pathlib import Path
from types import SimpleNamespace

import ipywidgets
import nbformat
import numpy as np
from numpy.testing import assert_array_equal

from twinlib import datasets
from twinlib.compare import compare
from twinlib.lessons import own_data


def test_the_example_file_reads_back_as_the_heart_data():
    data, heart = datasets.read(own_data.example_file(), "diagnosis"), datasets.load("heart")
    numeric = [j for j in range(13) if j not in data.categories]
    assert len(numeric) == 6
    assert_array_equal(data.X[:, numeric], heart.X[:303, numeric])
    assert_array_equal(np.isnan(data.X), np.isnan(heart.X[:303]))
    assert_array_equal(data.y == "disease", heart.y[:303] > 0)


def test_the_lucky_setting_flatters():
    readouts = own_data.lucky_setting().default.readouts
    validated, fresh = (float(text.rstrip("%")) for text in readouts.values())
    assert validated > 57 and abs(fresh - 50) < 4


def test_a_narrow_kernel_overfits_the_example():
    data = datasets.read(own_data.example_file(), "diagnosis")
    explorer = compare(data, methods=["SVM", "TWSVM"], budget=8, outer=2, progress=False).explore()
    for method in "SVM", "TWSVM":
        tuned, narrow = (explorer.scene(method=method, gamma=g).readouts for g in (1, 1000))
        assert float(narrow["training score"]) > float(tuned["training score"])
        assert float(narrow["cross-validated score"]) < float(tuned["cross-validated score"])


def test_the_notebook_reads_an_uploaded_file_in_place_of_the_example():
    notebook = nbformat.read(Path(__file__).parents[2] / "book" / "own-data.ipynb", as_version=4)
    button, choose, _, read = [c.source for c in notebook.cells if c.cell_type == "code"][:4]
    content = "liều;diagnosis\n1,5;khỏi\n0,25;ốm\n".encode("utf-8-sig")
    file = {"name": "mine.csv", "type": "text/csv", "size": len(content)}
    if ipywidgets.__version__.startswith("7."):
        sent = {"metadata": [file], "data": [memoryview(content)], "_counter": 1}
    else:
        sent = {"value": [file | {"content": memoryview(content), "last_modified": 0}]}

    names = {}
    exec(button, names)
    names["upload"].set_state(sent)  # as the browser sends it
    exec(f"{choose}\n{read}", names)
    data = names["data"]
    assert (data.name, data.X.tolist()) == ("mine.csv", [[1.5], [0.25]])
    assert data.y.tolist() == ["khỏi", "ốm"]


def test_an_upload_is_read_in_the_form_that_ipywidgets_7_gives_it():
    button = SimpleNamespace(value={"mine.csv": {"metadata": {}, "content": b"x,y"}})
    assert own_data.uploaded(button) == (b"x,y", "mine.csv")
