"""Run a handed-in notebook in a process of its own, which may hang or die without harm to ours."""

import ast
import multiprocessing
import os
import re
import sys
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from multiprocessing.connection import Connection

import psutil
from IPython.core.inputtransformer2 import TransformerManager
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config


class Lost(Exception):
    """The process has hung or died."""


class Shell(InteractiveShell):
    """IPython without a screen, so that ``%matplotlib inline`` and the other magics work."""

    def enable_gui(self, gui: str | None = None) -> None:
        pass


def statements(cell: str) -> list[str]:
    """Split a cell into its top-level statements, so that each can fail on its own.

    From a statement with a syntax error onwards, the cell stays in one piece.
    """
    cell = re.sub(r"\A\s*%%(time|capture)\b.*", "", cell)  # these hide the body in a string
    lines = cell.splitlines(keepends=True)
    starts = [i for i, line in enumerate(lines) if re.match(r"[^\s#]", line)]
    for end in [len(lines), *reversed(starts)]:
        with suppress(Exception), warnings.catch_warnings(action="ignore"):
            tree = ast.parse(TransformerManager().transform_cell("".join(lines[:end])))
            return [*map(ast.unparse, tree.body), *filter(None, ["".join(lines[end:])])]
    return [cell]


def serve(pipe: Connection, folder: str) -> None:
    """Run code and check tasks on request. Each reply is what went wrong, or None."""
    os.chdir(folder)
    os.environ["MPLBACKEND"] = "agg"
    # Compiled code writes to descriptors 1 and 2. Python's own streams must be replaced as well:
    # on Windows they insist on a console, or have an encoding that lacks the checks' ticks.
    nowhere = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
    for descriptor in 1, 2:
        os.dup2(nowhere.fileno(), descriptor)
    sys.stdout = sys.stderr = nowhere
    import_module("twinlib.labs.pictures")  # slow, and not to be charged to the first cell
    config = Config(HistoryManager={"enabled": False})
    shell = Shell.instance(config=config, ast_node_interactivity="none")
    pipe.send(None)
    while True:
        match pipe.recv():
            case [source]:
                result = shell.run_cell(source)
                error = result.error_before_exec or result.error_in_exec
                pipe.send(type(error).__name__ if error else None)
            case [number, task]:
                # The notebook may have changed the checks that it imported. Read them again.
                for name in [name for name in sys.modules if name.startswith("twinlib.labs")]:
                    del sys.modules[name]
                pipe.send(import_module("twinlib.labs").Lab(number, shell.user_ns).hint(task))


class Session:
    """Our end of the conversation with `serve`."""

    def __init__(self, pipe: Connection, timeout: float) -> None:
        self.pipe, self.timeout = pipe, timeout

    def run(self, source: str) -> str | None:
        """Run some code, and return the name of the error that it raised, if any."""
        return self._ask(source)

    def hint(self, number: int, task: str) -> str | None:
        """Check a task, and return the hint if it fails."""
        return self._ask(number, task)

    def _ask(self, *request: object) -> str | None:
        try:
            self.pipe.send(request)
            if not self.pipe.poll(self.timeout):
                raise Lost(f"was stopped after {self.timeout:g} s")
            return self.pipe.recv()
        except (EOFError, OSError) as error:
            raise Lost("crashed Python") from error


@contextmanager
def session(timeout: float) -> Iterator[Session]:
    """Start a process in an empty folder, and afterwards end it and those that it has started."""
    ours, theirs = multiprocessing.Pipe()
    with ours, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        process = multiprocessing.get_context("spawn").Process(target=serve, args=(theirs, folder))
        process.start()
        theirs.close()
        try:
            ours.recv()
            yield Session(ours, timeout)
        finally:
            with suppress(psutil.NoSuchProcess):
                for child in psutil.Process(process.pid).children(recursive=True):
                    with suppress(psutil.NoSuchProcess):
                        child.kill()
            process.kill()
            process.join()
