"""One definition, three outputs."""

import re
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest

from twinlib.explore import Explorer, Panel, Scene, Slider, draw_scene, nice
from twinlib.explore.drawing import pack
from twinlib.explore.geometry import simplify

WIDGET = "application/vnd.jupyter.widget-view+json"


def explorer(values=(1, 2)):
    def scene(a):
        panel = Panel(xlim=(0, 2), ylim=(1, 100), ylog=True)
        return panel.line(np.linspace(0, 2, 9), np.logspace(0, 2, 9)).points([1 / a, 10])

    return Explorer(scene, {"a": Slider("a", values)}, name="e", caption="c", alt="A line.")


@pytest.mark.parametrize(
    ("mode", "extra"), [("", {WIDGET, "image/png"}), ("1", {"text/html"}), ("print", {"image/png"})]
)
def test_the_environment_chooses_the_output(monkeypatch, mode, extra):
    monkeypatch.setenv("TWINLIB_STATIC", mode)
    assert set(explorer()._repr_mimebundle_()[0]) == {"text/plain"} | extra


def test_one_run_serves_the_site_and_the_pdf(monkeypatch):
    monkeypatch.setenv("TWINLIB_STATIC", "print")
    printed = explorer()._repr_mimebundle_()[0]
    monkeypatch.setenv("TWINLIB_STATIC", "1")
    monkeypatch.setenv("TWINLIB_PRINT", "1")
    assert explorer()._repr_mimebundle_()[0] == printed | {"text/html": explorer().fragment()}


def test_colab_is_told_to_use_its_manager_for_custom_widgets(monkeypatch):
    colab = Mock()
    colab._widgets._installed_url = "manager.js"
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    monkeypatch.delenv("TWINLIB_STATIC", raising=False)
    assert explorer()._repr_mimebundle_()[1] == {
        WIDGET: {"colab": {"custom_widget_manager": {"url": "manager.js"}}},
        "image/png": {"alt": "A line."},
    }


def test_a_widget_answers_a_request_made_in_python():
    widget = explorer().widget()
    widget.request = {"id": 7, "positions": [1], "points": []}
    assert widget.reply == pack([explorer().scene(a=2)]) | {"id": 7}


def test_in_print_nothing_lies_on_the_panels_or_on_other_text():
    readouts = {"a long name for the first read-out": 1, "and one for the second": 2}
    panels = [
        Panel.around([[0, 0], [1, 1]], "Title", readouts=readouts).data([[0, 0], [1, 1]], [1, -1])
        for _ in range(2)
    ]
    scene = Scene(*panels, readouts=readouts, warnings=["Flat."])
    figure = draw_scene(scene, heading="C = 1", caption="Two panels.")
    boxes = [part.get_tightbbox() for part in [*figure.axes, *figure.legends, *figure.texts]]
    assert len(boxes) == 7
    assert [box.count_overlaps(boxes) for box in boxes] == [1] * 7  # each overlaps only itself


def test_a_failing_scene_fails_the_cell(monkeypatch):
    with pytest.raises(ZeroDivisionError):
        explorer([0, 1])
    monkeypatch.setenv("TWINLIB_STATIC", "1")
    with pytest.raises(ZeroDivisionError):
        explorer([1, 0])
    with pytest.raises(ValueError, match="2,999 combinations"):
        explorer(range(1, 3000))


def test_marks_are_scaled_simplified_and_shared():
    packed = pack(scene for _, scene in explorer().scenes())
    (line, point), (same, other) = (scene[0][0][1] for scene in packed["scenes"])
    assert line == same
    drawn = [packed["pool"][i]["paths"] for i in (line, point, other)]
    assert drawn == [[[0, 0, 2000, 2000]], [[1000, 1000]], [[500, 1000]]]


def test_a_simplified_circle_stays_within_tolerance():
    t = np.linspace(0, 2 * np.pi, 999)
    (path,) = simplify([500 * np.column_stack([np.cos(t), np.sin(t)])], 1)
    assert len(path) < 80
    assert np.linalg.norm((path[1:] + path[:-1]) / 2, axis=1).min() > 499


def test_numbers_round_across_a_power_of_ten():
    values = 0, 999.9, 99999.9, 0.00099999, 12345, np.float32(0.1), -np.inf
    assert [nice(v) for v in values] == ["0", "1000", "10⁵", "0.001", "12,345", "0.1", "−∞"]


def test_the_manual_example_runs_at_every_setting():
    manual = (Path(__file__).parents[2] / "docs" / "explorers.md").read_text(encoding="utf-8")
    scope = {}
    exec(re.findall(r"```python\n(.*?)```", manual, re.S)[1], scope)
    slack = [scene.readouts["total slack"] for _, scene in scope["explorer"].scenes()]
    assert slack[0] > slack[-1] > 0


def test_importing_needs_no_widgets():
    code = "import sys, twinlib.explore; sys.exit('anywidget' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
