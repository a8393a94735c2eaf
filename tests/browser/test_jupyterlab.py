"""Explorers in a real JupyterLab, with a real kernel."""

import re
import runpy
from pathlib import Path

from playwright.sync_api import expect

jupyterlab = runpy.run_path(Path(__file__).parents[2] / "benchmarks" / "explorers.py")["jupyterlab"]

# Two points 2 apart: the margin is 1 / C wide until C = 1/2, and then as wide as the gap.
CELL = """
from twinlib import SVM
from twinlib.explore import explore
C = [0.01, 0.02, 0.04, 0.05, 0.1, 0.2, 0.25, 1, 10, 100, 1000]
explorer = explore(SVM(C=0.01), [[-1, 0], [1, 0]], [-1, 1], C=C)
explorer
"""
STILL = """
from twinlib.explore import Explorer
Explorer(lambda: explorer.default, name="still", caption="", alt="Two points.")
"""
# As on a busy machine, the script takes longer to load than the two seconds that anywidget allows.
SLOW = """
from twinlib.explore.widget import ExplorerWidget
ExplorerWidget._esm += "await new Promise((done) => setTimeout(done, 2200));"
"""


def test_figures_refit_the_model_and_say_when_they_cannot(browser, tmp_path):
    with jupyterlab(browser, tmp_path, [SLOW + CELL, "explorer", STILL]) as page:
        first, second, still = page.locator(".twinlib-explorer").all()
        width = first.locator("span:has-text('margin width') b")
        expect(width).to_have_text("100")

        first.get_by_role("slider").focus()
        for _ in range(10):
            page.keyboard.press("ArrowRight")
        expect(width).to_have_text("2")
        expect(first).not_to_have_attribute("aria-busy", "true")
        expect(first.get_by_role("slider")).to_have_attribute("aria-valuetext", "1000")
        assert page.locator(".twinlib-explorer .tw-clip").count() == 3
        assert page.locator(".jp-OutputArea-output").count() == 3

        frame = first.locator(".tw-frame").bounding_box()  # it spans -1.2 to 1.2
        middle, unit = frame["x"] + frame["width"] / 2, frame["width"] / 2.4
        level = frame["y"] + frame["height"] / 2
        page.mouse.move(middle + unit, level)
        page.mouse.down()
        page.mouse.move(middle, level, steps=8)
        page.mouse.up()
        expect(width).not_to_have_text("2")
        expect(first).not_to_have_attribute("aria-busy", "true")
        assert abs(float(width.text_content()) - 1) < 0.03
        assert first.locator(".tw-frame").bounding_box() == frame

        first.get_by_role("combobox").select_option("remove points")
        page.mouse.click(middle, level)
        expect(first.get_by_role("status")).to_contain_text("class")
        first.get_by_role("combobox").select_option("add class +1")
        page.mouse.click(middle + unit / 2, level)
        expect(first.get_by_role("status")).to_be_empty()
        assert abs(float(width.text_content()) - 1.5) < 0.03

        expect(second.locator("span:has-text('margin width') b")).to_have_text("100")
        expect(second.get_by_role("slider")).to_have_value("0")
        page.screenshot(path=tmp_path / "lab.png")
        first.get_by_role("button", name="Reset").click()
        expect(width).to_have_text("100")

        session = "jupyterapp.shell.currentWidget.sessionContext"
        # A request that is lost on its way is never answered.
        page.evaluate("() => { window.send = WebSocket.prototype.send }")
        page.evaluate("() => { WebSocket.prototype.send = () => {} }")
        second.get_by_role("slider").press("End")
        expect(second.get_by_role("status")).to_contain_text("Waiting for Python")
        page.evaluate("() => { WebSocket.prototype.send = window.send }")

        page.evaluate(f"{session}.restartKernel()")
        for figure in first, second:
            expect(figure.get_by_role("status")).to_have_text(re.compile("restarted.*cell again"))
        expect(still.get_by_role("status")).to_be_empty()
        first.get_by_role("slider").press("End")
        expect(first.get_by_role("status")).to_contain_text("restarted")
        expect(first).not_to_have_attribute("aria-busy", "true")
