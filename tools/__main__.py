"""Build or test the book."""

import argparse
import subprocess
import sys

from tools import python
from tools.bundle import bundle
from tools.checks import test, test_site
from tools.lab import lab
from tools.pdf import pdf
from tools.site import book, slides


def bench() -> None:
    """Run the benchmarks and record their results."""
    python("-m", "benchmarks")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools", description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for command in [book, slides, pdf, bundle, test, test_site, lab, bench]:
        name = command.__name__.replace("_", "-")
        commands.add_parser(name, help=command.__doc__).set_defaults(run=command)
    try:
        parser.parse_args().run()
    except subprocess.CalledProcessError as error:
        sys.exit(f"Stopped: the last command failed with status {error.returncode}.")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
