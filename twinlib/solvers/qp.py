"""The duals as the chapters derive them, handed to cvxopt."""

import numpy as np

from twinlib.limits import check_size


def check_dual_size(m: int) -> None:
    """Refuse a dense dual that is too large."""
    check_size(m, m, "The dual's matrix", "Use solver='auto', which does not need it.")


def solve_dual(
    Q: np.ndarray, c: np.ndarray, y: np.ndarray | None, max_iter: int, verbose: bool
) -> tuple[np.ndarray, int]:
    """Minimise 1/2 alpha'Q alpha - e'alpha for 0 <= alpha <= c and, if y is given, y'alpha = 0.

    Returns alpha and the number of iterations. cvxopt never quite reaches a bound, so a multiplier
    that is pressed against one is put on it.
    """
    try:
        from cvxopt import matrix, solvers, spmatrix
    except ImportError as error:
        raise ImportError("solver='cvxopt' needs the cvxopt package: pip install cvxopt") from error

    m = len(c)
    # G alpha <= h stacks -alpha <= 0 on alpha <= c.
    G = spmatrix([-1.0] * m + [1.0] * m, range(2 * m), [*range(m)] * 2)
    h = matrix(np.append(np.zeros(m), c))
    equality = () if y is None else (matrix(y[None, :]), matrix(0.0))
    options = {"abstol": 0.0, "reltol": 1e-11, "feastol": 1e-9}
    options |= {"maxiters": min(max_iter, 100), "show_progress": bool(verbose)}
    try:
        result = solvers.qp(matrix(Q), matrix(-np.ones(m)), G, h, *equality, options=options)
    except (ValueError, ArithmeticError) as error:
        raise ValueError(
            "cvxopt broke down on this dual. Scale the features, or use solver='auto'."
        ) from error

    alpha = np.clip(np.ravel(result["x"]), 0, c)
    from_below, from_above = np.reshape(result["z"], (2, m))  # how hard each bound pushes
    alpha[alpha < np.minimum(from_below, 1e-6) * alpha.max()] = 0
    full = c - alpha < np.minimum(from_above, 1e-6) * c
    return np.where(full, c, alpha), int(result["iterations"])
