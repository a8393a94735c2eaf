"""What a solver returns: a plane, with the evidence of how good it is."""

from typing import NamedTuple

import numpy as np


class Plane(NamedTuple):
    """The coefficients z = (w, b) of one function. All the rest is optional.

    ``objective`` is the value of the problem at this very z, and ``gap`` the share of it that may
    lie above the optimum. A solver that works on a dual adds the multipliers and its steps.
    """

    z: np.ndarray
    objective: float = np.nan
    gap: float = 0.0
    alpha: np.ndarray | None = None
    n_iter: int = 0
