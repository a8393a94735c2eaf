"""An interior-point method for the problem behind each TWSVM plane::

    primal   min  1/2 zeta'zeta + c'xi         s.t.  W zeta + xi - sigma = e,  xi >= 0,  sigma >= 0
    dual     max  e'alpha - 1/2 ||W'alpha||^2  s.t.  alpha + eta = c,  alpha >= 0,  eta >= 0

At the optimum zeta = W'alpha, and in every row alpha sigma = 0 and eta xi = 0. The method asks
instead for alpha sigma = eta xi = nu c, takes a Newton step towards that point, and lowers nu.
"""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from twinlib.solvers.linear import factor, ridge_factor, solve

NewtonSolve = Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]


class Solution(NamedTuple):
    """A primal point, a dual point, and the proof of how good they are."""

    zeta: np.ndarray
    alpha: np.ndarray
    primal: float
    dual: float
    n_iter: int

    @property
    def gap(self) -> float:
        """The relative duality gap. The primal value is at most this share above the optimum."""
        return abs(self.primal - self.dual) / self.primal


def certify(
    c: np.ndarray, zeta: np.ndarray, f: np.ndarray, alpha: np.ndarray, u: np.ndarray, n_iter: int
) -> Solution:
    """Evaluate both objectives, given f = W zeta and u = W'alpha.

    For any zeta and 0 <= alpha <= c, the optimum is between them.
    """
    primal = zeta @ zeta / 2 + c @ np.maximum(1 - f, 0)
    return Solution(zeta, alpha, float(primal), float(alpha.sum() - u @ u / 2), n_iter)


def interior_point(
    W: np.ndarray, c: np.ndarray, tol: float, max_iter: int = 200, verbose: bool = False
) -> Solution:
    """Iterate until the relative duality gap is below tol, or rounding stops the progress.

    >>> best = interior_point(np.array([[2.0], [4.0]]), np.ones(2), tol=1e-12)
    >>> best.zeta.round(6), best.alpha.round(6)
    (array([0.5]), array([0.25, 0.  ]))
    """
    best = None
    for point in islice(iterates(W, c), max_iter):
        if verbose:
            print(f"  step {point.n_iter:3}, {len(W):,} rows: gap {point.gap:.1e}", flush=True)
        if best is None or point.gap < best.gap:
            best = point
        if best.gap <= tol:
            break
    assert best is not None
    return best._replace(n_iter=point.n_iter)


def iterates(W: np.ndarray, c: np.ndarray) -> Iterator[Solution]:
    """Yield the point after each of Mehrotra's predictor-corrector steps."""
    m, d = W.shape
    Q = W @ W.T if m <= d else None
    zeta, alpha, eta, sigma, xi = np.zeros(d), c / 2, c / 2, np.ones(m), np.ones(m)
    f, u, n_iter = W @ zeta, alpha @ W, 0
    while True:
        products = alpha @ sigma + eta @ xi
        newton = newton_system(W, Q, theta=sigma / alpha + xi / eta, r=u - zeta)

        # The predictor aims at nu = 0. How far it gets says how bold the corrector can be.
        p, q = np.zeros((2, m))
        for corrector in (False, True):
            dzeta, da = newton(1 - f + p / alpha - q / eta)
            dsigma, dxi = (p - sigma * da) / alpha - sigma, (q + xi * da) / eta - xi
            worst = -min(
                (da / alpha).min(), -(da / eta).max(), (dsigma / sigma).min(), (dxi / xi).min()
            )
            t = 0.99 / max(worst, 0.99)  # stop short of the nearest bound
            if not corrector:
                left = (alpha + t * da) @ (sigma + t * dsigma) + (eta - t * da) @ (xi + t * dxi)
                nu = (left / products) ** 3 * products / (2 * c.sum())
                p, q = nu * c - da * dsigma, nu * c + da * dxi

        zeta, alpha, eta, sigma, xi = (
            zeta + t * dzeta,
            alpha + t * da,
            eta - t * da,
            sigma + t * dsigma,
            xi + t * dxi,
        )
        f, u, n_iter = W @ zeta, alpha @ W, n_iter + 1
        point = certify(c, zeta, f, np.minimum(alpha, c), u, n_iter)
        if point.gap < 1e-4:
            # No iterate touches a bound. Put alpha on the bounds that it is heading for.
            rounded = np.where(
                alpha < sigma * alpha.max() * 1e-2, 0, np.where(eta < xi * c, c, alpha)
            ).clip(max=c)
            point = certify(c, zeta, f, rounded, rounded @ W, n_iter)
        yield point
        if not products > 1e-16 * point.primal:  # nothing is left but rounding error
            return


def newton_system(
    W: np.ndarray, Q: np.ndarray | None, theta: np.ndarray, r: np.ndarray
) -> NewtonSolve:
    """Prepare to solve dzeta - W'da = r and W dzeta + theta da = g, in W's smaller dimension."""
    if Q is None:  # tall: eliminate da, which leaves (I + W' theta^-1 W) dzeta = r + W' theta^-1 g
        R = ridge_factor(W / np.sqrt(theta)[:, None], 1.0)
    else:  # wide: eliminate dzeta, which leaves (WW' + theta) da = g - W r
        R, Wr = factor(Q.copy(), theta, lambda: W.T), W @ r

    def newton(g: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        if Q is None:
            dzeta = solve(R, r + (g / theta) @ W)
            return dzeta, (g - W @ dzeta) / theta
        da = solve(R, g - Wr)
        return r + da @ W, da

    return newton
