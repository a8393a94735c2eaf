"""Run a handed-in notebook in a process of its own, which may hang or die without harm to ours."""

import multiprocessing
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from multiprocessing.connection import Connection

import psutil
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config


class Lost(Exception):
    """The process has hung or died."""


class Shell(InteractiveShell):
    """IPython without a screen, so that ``%matplotlib inline`` and the other magics work."""

    def enable_gui(self, gui: str | None = None) -> None:
        pass


def serve(pipe: Connection, folder: str) -> None:
    """Run cells and check tasks on request. Each reply is what went wrong, or None."""
    os.chdir(folder)
    os.environ["MPLBACKEND"] = "agg"
    for stream in 1, 2:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    import_module("twinlib.labs.pictures")  # slow, and not to be charged to the first cell
    shell = Shell.instance(config=Config(HistoryManager={"enabled": False}))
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
        """Run a cell, and return the name of the error that it raised, if any."""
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
