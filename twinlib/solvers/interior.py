"""An interior-point method for the problem behind each TWSVM plane::

    primal   min  1/2 zeta'zeta + c'xi         s.t.  W zeta + xi - sigma = e,  xi >= 0,  sigma >= 0
    dual     max  e'alpha - 1/2 ||W'alpha||^2  s.t.  alpha + eta = c,  alpha >= 0,  eta >= 0

At the optimum zeta = W'alpha, and in every row alpha sigma = 0 and eta xi = 0. The method asks
instead for alpha sigma = eta xi = nu c, takes a Newton step towards that point, and lowers nu.
"""

from collections.abc import Callable, Iterator
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from twinlib.solvers.linear import Weights, factor, ridge_factor, solve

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


class Point(NamedTuple):
    """All the variables of both problems, or a step in each of them."""

    zeta: np.ndarray
    alpha: np.ndarray
    eta: np.ndarray
    sigma: np.ndarray
    xi: np.ndarray

    def products(self) -> float:
        """Return the sum of alpha sigma and eta xi, which is 0 at the optimum."""
        return self.alpha @ self.sigma + self.eta @ self.xi

    def moved(self, step: "Point") -> "Point":
        """Take the whole step, or stop just short of where a positive variable would reach 0."""
        fastest_fall = max(-(dx / x).min() for x, dx in zip(self[1:], step[1:], strict=True))
        t = 0.99 / max(fastest_fall, 0.99)
        return Point(*(x + t * dx for x, dx in zip(self, step, strict=True)))


def iterates(W: np.ndarray, c: np.ndarray) -> Iterator[Solution]:
    """Yield the point after each of Mehrotra's predictor-corrector steps."""
    m, d = W.shape
    Q = W @ W.T if m <= d else None
    x = Point(zeta=np.zeros(d), alpha=c / 2, eta=c / 2, sigma=np.ones(m), xi=np.ones(m))
    f, u = W @ x.zeta, x.alpha @ W
    for n_iter in count(1):
        products = x.products()
        theta = x.sigma / x.alpha + x.xi / x.eta
        x = predict_and_correct(x, c, f, newton_system(W, Q, theta, r=u - x.zeta))
        f, u = W @ x.zeta, x.alpha @ W
        point = certify(c, x.zeta, f, np.minimum(x.alpha, c), u, n_iter)
        if point.gap < 1e-4:
            # No iterate touches a bound. Put alpha on the bounds that it is heading for.
            alpha = np.where(x.eta < x.xi * c, c, point.alpha)
            alpha[x.alpha < x.sigma * x.alpha.max() * 1e-2] = 0
            point = certify(c, x.zeta, f, alpha, alpha @ W, n_iter)
        yield point
        if not products > 1e-16 * point.primal:  # nothing is left but rounding error
            return


def predict_and_correct(x: Point, c: np.ndarray, f: np.ndarray, newton: NewtonSolve) -> Point:
    """Return the next point, given f = W zeta."""
    # The predictor aims straight at nu = 0. It is only a trial.
    trial = newton_step(x, f, newton, p=0.0, q=0.0)
    # The less of the products the trial leaves, the lower the real step can aim.
    share_left = x.moved(trial).products() / x.products()
    nu = share_left**3 * x.products() / (2 * c.sum())
    # Newton's method ignores the product of two changes. The trial says about how large it is.
    p, q = nu * c - trial.alpha * trial.sigma, nu * c - trial.eta * trial.xi
    return x.moved(newton_step(x, f, newton, p, q))


def newton_step(x: Point, f: np.ndarray, newton: NewtonSolve, p: Weights, q: Weights) -> Point:
    """Return the step that meets the constraints and aims at alpha sigma = p and eta xi = q.

    To first order, the first aim is alpha (sigma + dsigma) + sigma da = p, which gives dsigma from
    da. The second gives dxi, since deta = -da. Put both into W (zeta + dzeta) + (xi + dxi) -
    (sigma + dsigma) = e, and what is left is W dzeta + theta da = g, with the g below.
    """
    dzeta, da = newton(1 - f + p / x.alpha - q / x.eta)
    dsigma = (p - x.sigma * da) / x.alpha - x.sigma
    dxi = (q + x.xi * da) / x.eta - x.xi
    return Point(dzeta, da, -da, dsigma, dxi)


def newton_system(
    W: np.ndarray, Q: np.ndarray | None, theta: np.ndarray, r: np.ndarray
) -> NewtonSolve:
    """Prepare to solve dzeta - W'da = r and W dzeta + theta da = g, in W's smaller dimension."""
    if Q is None:  # tall: eliminate da, which leaves (I + W' theta^-1 W) dzeta = r + W' theta^-1 g
        R = ridge_factor(W, 1.0, s=1 / theta)
    else:  # wide: eliminate dzeta, which leaves (WW' + theta) da = g - W r
        R, Wr = factor(Q.copy(), theta, lambda: W.T), W @ r

    def newton(g: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        if Q is None:
            dzeta = solve(R, r + (g / theta) @ W)
            return dzeta, (g - W @ dzeta) / theta
        da = solve(R, g - Wr)
        return r + da @ W, da

    return newton
