"""Numbers as a reader writes them, and the limits and ticks of an axis."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral, Real

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

Limits = tuple[float, float]
SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(SUPERSCRIPT)


def nice(value: object, digits: int = 3) -> str:
    """Write a number to a few significant digits. Anything else is written as it is.

    >>> [nice(v) for v in (0.01, 1e-6, 1e5, 3.2e-7, -2 / 3, 1250, float("inf"))]
    ['0.01', '10⁻⁶', '10⁵', '3.2×10⁻⁷', '−0.667', '1250', '∞']
    """
    if isinstance(value, bool) or not isinstance(value, Real):
        return str(value)
    x = float(value)
    if np.isnan(x):
        return "undefined"
    sign, x = "−" if x < 0 else "", abs(x)
    if np.isinf(x):
        return sign + "∞"
    mantissa, exponent = f"{x:.{digits - 1}e}".split("e")
    if isinstance(value, Integral) and (x < 1e5 or float(mantissa) != 1):
        return sign + (f"{x:.0f}" if x < 1e4 else f"{x:,.0f}")
    if -3 <= int(exponent) < 5:
        return sign + (f"{x:.0f}" if x >= 10**digits else f"{float(f'{x:.{digits}g}'):.15g}")
    factor = "" if float(mantissa) == 1 else f"{float(mantissa):.15g}×"
    return sign + factor + power_of_ten(int(exponent))


@dataclass
class Axis:
    """One axis of a panel. Limits and ticks left as None are chosen from the marks."""

    label: str = ""
    limits: Limits | None = None
    log: bool = False
    ticks: Mapping[float, str] | None = None
    padding: float = 0.05

    def scaled(self, values: ArrayLike) -> np.ndarray:
        """Return values on the scale along which the axis is uniform."""
        values = np.asarray(values, dtype=float)
        with np.errstate(divide="ignore"):
            return np.log10(np.maximum(values, 0)) if self.log else values

    def span(self, values: ArrayLike) -> Limits:
        """Return the limits: those given, or else a little more than the values cover."""
        if self.limits is not None:
            ends = self.scaled(self.limits)
            if not np.isfinite(ends).all() or ends[0] == ends[1]:
                raise ValueError(
                    f"The limits {self.limits} of the axis {self.label!r} must be finite and "
                    "different, and positive on a logarithmic axis."
                )
            return float(self.limits[0]), float(self.limits[1])
        t = self.scaled(values)
        t = t[np.isfinite(t)]
        low, high = (t.min(), t.max()) if t.size else (0.0, 1.0)
        pad = self.padding * (high - low) or 0.5 * max(1, abs(low))
        if self.log:
            return 10 ** (low - pad), 10 ** (high + pad)
        return low - (pad * 0.05 / self.padding if low == 0 else pad), high + pad

    def labelled_ticks(self, limits: Limits) -> dict[float, str]:
        """Return the text of each tick that lies within the limits."""
        low, high = sorted(self.scaled(limits))
        ticks = self.ticks
        if ticks is None:
            if self.log and high - low > 0.9:
                powers = np.arange(np.floor(low), np.ceil(high) + 1)
                powers = powers[powers % np.ceil((high - low) / 7) == 0]
                values = np.outer(10**powers, [1] if high - low > 2.2 else [1, 2, 5]).ravel()
            else:
                values = np.asarray(MaxNLocator(7, steps=[1, 2, 5, 10]).tick_values(*limits))
                values[np.abs(values) < 1e-9 * np.ptp(values)] = 0
            ticks = {float(v): nice(v, 8) for v in values}
            if self.log and high - low > 2.2 and (low < -4 or high >= 5):  # one notation for all
                ticks = {v: power_of_ten(round(np.log10(v))) if v != 1 else "1" for v in ticks}
        slack = 1e-9 * (high - low)
        return {
            v: str(t) for v, t in ticks.items() if low - slack <= self.scaled(v) <= high + slack
        }
