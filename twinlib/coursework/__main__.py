"""Write a problem sheet for each student of a class, a worked key, and a table for the marks."""

import argparse
import secrets
import sys
from pathlib import Path

from twinlib.coursework import KINDS
from twinlib.coursework.marks import write_marks
from twinlib.coursework.pages import pages
from twinlib.coursework.paper import Paper, papers
from twinlib.coursework.students import read_class

SHORTEST = 12  # characters in a seed


def lookalikes(written: list[Paper]) -> list[str]:
    """Name any students who have drawn the same sheet, as can happen when it has one problem."""
    groups: dict[str, list[str]] = {}
    for paper in written:
        text = repr([(problem.statement, problem.parts) for problem in paper.problems])
        groups.setdefault(text, []).append(str(paper.student))
    return [
        f"By chance, {' and '.join(names)} have the same sheet. Add a problem or change the seed."
        for names in groups.values()
        if len(names) > 1
    ]


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m twinlib.coursework", description=__doc__)
    add = parser.add_argument
    add("students", type=Path, help="the class list: one name a line, a CSV file or a workbook")
    add("--seed", required=True, help=f"your secret, of {SHORTEST} characters or more")
    add(
        "--output", type=Path, default=Path("coursework"), help="a new folder (default: coursework)"
    )
    add("--title", default="Coursework", help="the heading of each sheet (default: Coursework)")
    add(
        "--problems",
        nargs="+",
        choices=KINDS,
        default=list(KINDS),
        metavar="KIND",
        help=f"in order, from: {', '.join(KINDS)} (default: all)",
    )
    add("--name", nargs="+", default=[], metavar="HEADING", help="the columns that hold the name")
    add("--id", nargs=1, default=[], metavar="HEADING", help="the column that holds the ID")
    options = parser.parse_args(arguments)
    folder = options.output
    if len(options.seed) < SHORTEST:
        parser.error(
            f"a seed of under {SHORTEST} characters could be found by trying them all. "
            f"Here is a random one: --seed {secrets.token_hex(10)}"
        )
    if len(set(options.problems)) < len(options.problems):
        parser.error("--problems names a kind twice, which would set the same numbers twice")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        parser.error(f"{folder} exists, and may hold marks. Name a new folder with --output.")
    try:
        students, notes = read_class(options.students, options.name, options.id)
    except OSError as error:
        parser.error(f"cannot read {options.students}: {error.strerror}")
    except ValueError as error:
        parser.error(f"{options.students}: {error}")

    print(*notes, sep="\n")
    print(f"Students: {len(students)}, from {students[0]} to {students[-1]}.", flush=True)
    written = papers(options.seed, students, options.problems)
    try:
        for name, text in pages(options.title, written).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
        write_marks(folder / "marks.xlsx", written)
    except OSError as error:
        parser.error(f"cannot write {error.filename}: {error.strerror}")
    print(
        *lookalikes(written),
        f"Hand out the files in {folder / 'sheets'}, or print {folder / 'all-sheets.html'}.",
        f"Keep the seed, {folder / 'key.html'} and {folder / 'key'} to yourself.",
        f"Enter the marks in {folder / 'marks.xlsx'}.",
        sep="\n",
    )


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    main()
