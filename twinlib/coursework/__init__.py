"""Pencil problems whose numbers differ from student to student: ``python -m twinlib.coursework``.

>>> problem = set_problem("psvm", b"the secret of one student")
>>> problem.title, len(problem.parts)
('A proximal SVM', 3)
"""

import hmac
import warnings
from contextlib import suppress

import numpy as np

from twinlib import FlatPlaneWarning
from twinlib.coursework.kinds import cells, kernels, margins, proximal, twins
from twinlib.coursework.problem import Dice, Problem, Unsuitable

__all__ = ["KINDS", "set_problem"]

KINDS = {
    "distance": margins.distance,
    "hard-margin": margins.hard_margin,
    "kkt": margins.kkt,
    "intercept": margins.intercept,
    "feature-map": kernels.feature_map,
    "kernel-svm": kernels.kernel_svm,
    "psvm": proximal.psvm,
    "woodbury": proximal.woodbury,
    "gepsvm": twins.gepsvm,
    "nearer-plane": twins.nearer_plane,
    "twin-plane": twins.twin_plane,
    "lstsvm": twins.lstsvm,
    "lloyd": cells.lloyd,
    "route": cells.route,
}


def set_problem(kind: str, secret: bytes) -> Problem:
    """Draw numbers until they suit a pencil, and check the exact answers against twinlib."""
    dice, problem = Dice(hmac.digest(secret, kind.encode(), "sha256")), None
    with warnings.catch_warnings(action="ignore", category=FlatPlaneWarning):  # in plane 2
        while problem is None:
            with suppress(Unsuitable):
                problem = KINDS[kind](dice)
    for exact, computed in problem.checks:
        if not np.allclose(np.array(exact, dtype=float).ravel(), np.ravel(computed), 1e-4, 1e-4):
            raise ArithmeticError(f"In {kind!r} the key has {exact}, but twinlib finds {computed}.")
    return problem
