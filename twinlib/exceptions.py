"""The warnings that twinlib's estimators give, beside scikit-learn's ``ConvergenceWarning``."""

import warnings
from inspect import currentframe
from traceback import walk_stack


class FlatPlaneWarning(UserWarning):
    """A twin method found w = 0: one of its functions is constant and marks no plane."""


class RuleWarning(UserWarning):
    """A twin method's planes fit the training rows much better under the other decision rule."""


class ScaleWarning(UserWarning):
    """The features are so large or so small that the model's parameters lose their meaning."""


def warn(message: str, category: type[Warning]) -> None:
    """Warn from the line that called twinlib.

    Python shows a warning once for each line it comes from. Were that line one of ours, only the
    first troubled fit of a program would be heard of.
    """
    level = 1
    for frame, _ in walk_stack(currentframe()):
        if not frame.f_globals.get("__name__", "").startswith("twinlib."):
            break
        level += 1
    warnings.warn(message, category, stacklevel=level)
