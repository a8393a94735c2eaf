"""What a problem consists of, and the tools for drawing its numbers and writing them down.

Its texts are HTML with TeX between dollar signs. A blank line starts a new paragraph.
"""

import random
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
from sympy import Matrix, Rational, latex, ones, sympify

T = TypeVar("T")


class Part(NamedTuple):
    question: str
    steps: str
    answer: str


class Problem(NamedTuple):
    title: str
    statement: str
    parts: list[Part]
    checks: list[tuple[Any, Any]]  # each exact result, beside what twinlib computes for it


class Unsuitable(Exception):
    """These numbers make a poor problem. Draw others."""


def need(condition: Any) -> None:
    if not condition:
        raise Unsuitable


def need_small(*values: Any, limit: int = 20) -> None:
    """Refuse a denominator above the limit, in these numbers or matrices."""
    need(all(entry.q <= limit for value in values for entry in Matrix([value])))


class Dice:
    """Random choices, made from `random()`: the one stream that Python keeps for ever."""

    def __init__(self, seed: bytes) -> None:
        self.random = random.Random(seed).random

    def choice(self, options: Sequence[T]) -> T:
        return options[int(self.random() * len(options))]

    def sample(self, options: Iterable[T], count: int) -> list[T]:
        return sorted(options, key=lambda _: self.random())[:count]

    def integers(self, count: int, size: int) -> list[int]:
        """Different whole numbers from -size to size, in rising order."""
        return sorted(self.sample(range(-size, size + 1), count))

    def point(self, size: int) -> Matrix:
        return Matrix([self.choice(range(-size, size + 1)) for _ in range(2)])

    def normal(self) -> Matrix:
        """A vector whose length is a whole number."""
        sides = self.sample(self.choice([(3, 4), (3, 4), (6, 8), (5, 12)]), 2)
        return Matrix([side * self.choice([-1, 1]) for side in sides])


def rows(points: Iterable[Matrix]) -> Matrix:
    return Matrix([point.T for point in points])


def augment(X: Any) -> Matrix:
    """[X e]. A list of numbers is one feature."""
    return Matrix(X).row_join(ones(Matrix(X).rows, 1))


def floats(values: Any) -> np.ndarray:
    return np.array(values, dtype=float)


def tex(value: Any) -> str:
    """A number, an expression, a vector as (a, b), or a matrix. Braces keep a sign close."""
    if isinstance(value, Matrix) and min(value.shape) > 1:
        lines = r" \\ ".join(" & ".join(map(tex, line)) for line in value.tolist())
        return rf"\begin{{matrix}} {lines} \end{{matrix}}"  # the style sheet draws the brackets
    if isinstance(value, Matrix | list | tuple):
        return f"({', '.join(map(tex, value))})"
    value = sympify(value)
    return f"{{{value if isinstance(value, Rational) else latex(value)}}}"


def label(y: Any) -> str:
    return "{+1}" if y > 0 else "{-1}"


def linear(coefficients: Iterable[Any], *names: str) -> str:
    """The sum of each coefficient times its name, and then of a constant if there is one."""
    terms = [
        ("-" if c < 0 else "+") + ("" if abs(c) == 1 and name else latex(abs(c))) + f" {name}"
        for c, name in zip(coefficients, [*names, ""], strict=False)
        if c
    ]
    return "{" + (" ".join(terms).removeprefix("+") or "0") + "}"


def table(lines: dict[str, Iterable[Any]], index: str = "i") -> str:
    """A line for each quantity, and a column for each point. Strings are taken as TeX."""
    cells = {
        name: [entry if isinstance(entry, str) else tex(entry) for entry in line]
        for name, line in lines.items()
    }
    count = len(next(iter(cells.values())))
    body = "".join(
        f'<tr><th scope="row">${name}$</th>{"".join(f"<td>${c}$</td>" for c in line)}</tr>'
        for name, line in ({index: list(map(str, range(1, count + 1)))} | cells).items()
    )
    return f"\n\n<table>{body}</table>\n\n"


def data(X: Iterable[Any], y: Iterable[Any], **more: Any) -> str:
    return table({"x_i": X, "y_i": map(label, y), **more})
