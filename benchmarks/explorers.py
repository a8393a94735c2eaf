"""How long an explorer takes from a move to its new drawing, on a page and in JupyterLab."""

import json
import os
import runpy
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
from playwright.sync_api import Browser, Page, sync_playwright

EXPLORER = """
from sklearn.datasets import make_moons
from twinlib import TWSVM
from twinlib.explore import explore, log_steps
X, y = make_moons(120, noise=0.2, random_state=0)
explorer = explore(TWSVM(kernel="rbf"), X, y, C=log_steps(0.01, 100), gamma=log_steps(0.1, 10))
explorer
"""

# Each move is timed until the frame after the drawing changes.
MOVES = """async (figure, count) => {
  const slider = figure.querySelector("input[type=range]"), times = [];
  for (let i = 0; i < count; i++) {
    const drawn = new Promise((done) =>
      new MutationObserver(done).observe(figure.querySelector("svg"), { childList: true }));
    const start = performance.now();
    slider.value = (slider.valueAsNumber + 1) % (Number(slider.max) + 1);
    slider.dispatchEvent(new Event("input"));
    await drawn;
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    times.push(performance.now() - start);
  }
  return times;
}"""


@contextmanager
def jupyterlab(browser: Browser, folder: Path, cells: list[str]) -> Iterator[Page]:
    """Start JupyterLab on loopback, with its settings in ``folder``, and run these cells in it."""
    kernel = {"name": "python3", "display_name": "Python 3"}
    notebook = nbformat.v4.new_notebook(metadata={"kernelspec": kernel})
    notebook.cells = [nbformat.v4.new_code_cell(cell.strip()) for cell in cells]
    nbformat.write(notebook, folder / "explorer.ipynb")
    token = secrets.token_hex()
    env = {key: value for key, value in os.environ.items() if key != "TWINLIB_STATIC"}
    for name in "CONFIG", "DATA", "RUNTIME":
        env[f"JUPYTER_{name}_DIR"] = str(folder / name)
    env |= {"JUPYTER_TOKEN": token, "IPYTHONDIR": str(folder / "ipython")}
    options = "--no-browser --allow-root --ip=127.0.0.1 --port=0 --expose-app-in-browser"
    offline = [
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    command = [sys.executable, "-m", "jupyterlab", *options.split(), *offline]
    log = folder / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(command, cwd=folder, env=env, stdout=output, stderr=output)
    page = browser.new_page(viewport={"width": 1280, "height": 1800})
    try:
        deadline = time.monotonic() + 120
        while not any(p.stat().st_size for p in folder.glob("RUNTIME/jpserver-*.json")):
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")
            time.sleep(0.2)
        port = json.loads(next(folder.glob("RUNTIME/jpserver-*.json")).read_text())["port"]
        page.set_default_timeout(120_000)
        page.goto(f"http://127.0.0.1:{port}/lab/tree/explorer.ipynb?token={token}")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'"
        )
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => null)")
        page.locator(".twinlib-explorer .tw-clip").nth(len(cells) - 1).wait_for()
        yield page
    finally:
        page.close()
        server.terminate()
        server.wait()


def find_browser(quick: bool) -> str | None:
    """Return the browser that the tests use. Only a quick run may go on without one."""
    conftest = runpy.run_path(str(Path(__file__).parents[1] / "tests/browser/conftest.py"))
    executable: str | None = conftest["find_browser"]()
    if executable is None:
        if not quick:
            raise RuntimeError(conftest["NO_BROWSER"])
        print(f"Left out the times in a browser: {conftest['NO_BROWSER']}")
    return executable


def measure(quick: bool) -> dict[str, Any]:
    """Time a full RBF TWSVM on 120 points. Times are medians, in milliseconds."""
    moves = 5 if quick else 40
    scope: dict[str, Any] = {}
    exec(EXPLORER, scope)
    start = time.process_time()
    scenes = len(list(scope["explorer"].scenes()))
    result = {"scenes": scenes, "scene_ms": 1000 * (time.process_time() - start) / scenes}
    if not (executable := find_browser(quick)):
        return result
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        path = Path(folder) / "page.html"
        scope["explorer"].save(path)
        result["page_bytes"] = path.stat().st_size
        browser = playwright.chromium.launch(
            executable_path=executable, ignore_default_args=["--hide-scrollbars"]
        )
        page = browser.new_page()
        page.goto(path.as_uri())
        result["page_ms"] = statistics.median(page.locator("figure").evaluate(MOVES, moves))
        with jupyterlab(browser, Path(folder), [EXPLORER]) as lab:
            times = lab.locator(".twinlib-explorer").evaluate(MOVES, moves)
        result["jupyterlab_ms"] = statistics.median(times)
    return result
