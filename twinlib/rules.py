"""Whether one decision rule fits the training rows much better than another."""

import numpy as np

OTHER_RULE = {"distance": "raw", "raw": "distance"}
MUCH_BETTER = 0.08  # the least gain in accuracy that is worth a warning


def sample(m: int) -> np.ndarray:
    """Choose at most 5,000 of m rows, which is enough to see such a gain."""
    return np.arange(m) if m <= 5000 else np.random.default_rng(0).choice(m, 5000, replace=False)


def much_better(ours: np.ndarray, theirs: np.ndarray, s: np.ndarray) -> bool:
    """Say whether they gain much on us, given the rows that each gets right, and their weights.

    Were each disputed row decided by a coin, the gain would have the standard deviation below. On
    a few rows a large gain can be luck, so it must also be three times that.
    """
    gains = s * (theirs.astype(float) - ours)
    return bool(gains.sum() > max(MUCH_BETTER * s.sum(), 3 * np.linalg.norm(gains)))
