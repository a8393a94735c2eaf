"""An explorer's controls. Each offers a finite list of values, so a page can hold every scene."""

from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from typing import Any

import numpy as np

from .axes import nice

FIRST: Any = object()  # stands for "no value given", since None can be a value


def log_steps(low: float, high: float, per_decade: int = 2) -> list[float]:
    """Return round values from low to high, about evenly spaced on a logarithmic scale.

    >>> log_steps(0.1, 10)
    [0.1, 0.3, 1.0, 3.0, 10.0]
    """
    if not 0 < low < high < np.inf:
        raise ValueError(f"A logarithmic scale needs 0 < low < high, not {low} and {high}.")
    even = [f"{10 ** (i / per_decade):.2g}" for i in range(per_decade)]
    factors = {2: ["1", "3"], 3: ["1", "2", "5"]}.get(per_decade, even)
    powers = range(int(np.floor(np.log10(low))), int(np.ceil(np.log10(high))) + 1)
    values = [float(f"{factor}e{power}") for power in powers for factor in factors]
    return [v for v in values if low * (1 - 1e-9) <= v <= high * (1 + 1e-9)]


class Control:
    """A label and the values on offer, starting at ``value`` or else at the first.

    ``values`` may be a mapping from the text shown to the value passed. Otherwise ``format``,
    a function or a template such as ``"{:.0f}°"``, writes each value.
    """

    kind = ""

    def __init__(
        self,
        label: str,
        values: Iterable[Any] | Mapping[str, Any],
        value: Any = FIRST,
        *,
        format: str | Callable[[Any], str] = nice,
    ) -> None:
        self.label = label
        if isinstance(values, Mapping):
            self.values, self.texts = list(values.values()), [str(text) for text in values]
        else:
            self.values = values.tolist() if isinstance(values, np.ndarray) else list(values)
            write = format.format if isinstance(format, str) else format
            self.texts = [write(v) for v in self.values]
        if not self.values:
            raise ValueError(f"The control {label!r} has no values.")
        self.start = 0 if value is FIRST else self.index(value)

    def index(self, value: Any) -> int:
        """Return the position of a value, allowing for rounding."""
        for i, v in enumerate(self.values):
            if isinstance(v, Real) and isinstance(value, Real):
                if np.isclose(float(v), float(value), rtol=1e-9, atol=1e-15):
                    return i
            elif v is value or np.array_equal(v, value):
                return i
        raise ValueError(f"{value!r} is not among the values of {self.label!r}: {self.texts}.")

    def text(self, value: Any) -> str:
        """Return how a value is shown, whether or not it is on offer."""
        try:
            return self.texts[self.index(value)]
        except ValueError:
            return nice(value)


class Slider(Control):
    """A slider with one stop for each value. Give it `log_steps` to make it logarithmic."""

    kind = "slider"


class Steps(Control):
    """A slider with a play button, for the iterations of an algorithm."""

    kind = "steps"


class Choice(Control):
    """Radio buttons, or a drop-down list when the options are many or long."""

    kind = "choice"


class Toggle(Control):
    """A check box."""

    kind = "toggle"

    def __init__(self, label: str, value: bool = False) -> None:
        super().__init__(label, {"off": False, "on": True}, value)
