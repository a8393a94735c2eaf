"""The twin SVM: two non-parallel planes from two small quadratic programmes."""

from typing import Self

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from twinlib.checks import PAIR, POSITIVE, RULES, either
from twinlib.exceptions import warn
from twinlib.kernels import Kernel
from twinlib.solvers.interior import Solution
from twinlib.solvers.linear import back_substitute, divide, ridge_factor, ridge_solve
from twinlib.solvers.qp import check_dual_size, solve_dual
from twinlib.solvers.screening import solve_hinge
from twinlib.solvers.working_set import solve_wide
from twinlib.twin import TwinMethod


def unweighted(F: np.ndarray, s: np.ndarray) -> np.ndarray:
    """Undo the multiplication of each row by the root of its weight."""
    return F / np.sqrt(s)[:, None] if (s != 1).any() else F


class TWSVM(TwinMethod):
    """Twin support vector machine (Jayadeva, Khemchandani and Chandra, 2007).

    A holds the rows of ``classes_[1]`` and B those of ``classes_[0]``. With E = [A e], F = [B e]
    and P1 = (E'E + epsilon I)^-1, plane 1 is::

        primal   min 1/2 ||Ez||^2 + epsilon/2 z'z + C1 e'xi   s.t.  -Fz + xi >= e,  xi >= 0
        dual     max e'alpha - 1/2 alpha'F P1 F'alpha         s.t.  0 <= alpha <= C1
        link     z1 = -P1 F'alpha

    Plane 2 swaps E and F and has the other sign: z2 = +P2 E'beta. A point goes to the class of the
    nearer plane. A kernel replaces X by K(X, landmarks). The time is about O(m n^2) for a linear
    model, O(m l^2) with l landmarks, and O(m^3) with a full kernel.

    Parameters
    ----------
    C : float, or the pair (C1, C2)
        The price of slack. A larger C1 pushes B harder away from plane 1, and can make that plane
        flat (w = 0), which gives a `FlatPlaneWarning`.
    epsilon : float
        The ridge. It is part of the model: a larger one shrinks z. 0 needs E'E and F'F invertible.
    kernel, gamma, degree, coef0, class_weight, multi_class, verbose
        As in `SVM`.
    n_landmarks, random_state
        As in `PSVM`.
    rule : "distance" or "raw"
        Compare the distances ``abs(f) / norm(w)``, or the values ``abs(f)``. A flat plane is
        farther than any other. If both are flat, either rule predicts the larger class.
    solver : "auto" or "cvxopt"
        An interior-point method that uses the dual's low rank, or the dense dual in cvxopt.
    tol : float
        The relative duality gap to reach. A fit that cannot reach it warns.
    max_iter : int
        The most steps in one run of the interior-point method.

    Attributes
    ----------
    coef_, intercept_ : arrays of shape (2, n) and (2,)
        w and b. Here and below, entry i belongs to the plane near ``classes_[i]``, so plane 1 comes
        second. With a kernel, ``dual_coef_`` holds v, one column for each row of ``landmarks_``.
    norms_, flat_ : arrays of shape (2,)
        The length of w (with a kernel, the root of v'Kv), and whether the plane is flat.
    objective_, duality_gap_, n_iter_ : arrays of shape (2,)
        The primal values, their relative distances from the dual values, and the steps used.
    alpha_, beta_ : arrays of shape (m2,) and (m1,)
        The multipliers of plane 1, one for each row of B, and of plane 2, one for each row of A.
    support_ : array
        The numbers of the training rows with a positive multiplier.
    estimators_ : list
        With more than two classes, the binary models, which hold the attributes above.

    Examples
    --------
    >>> twsvm = TWSVM(C=1, epsilon=0).fit([[1], [3], [-1], [0]], [1, 1, -1, -1])
    >>> twsvm.coef_.ravel().round(6), twsvm.intercept_.round(6), twsvm.alpha_.round(6)
    (array([0.6, 0.4]), array([ 0.4, -1. ]), array([0. , 0.4]))
    """

    alpha_: np.ndarray
    beta_: np.ndarray
    _rules = RULES | {"C": either(POSITIVE, PAIR)}
    linear_ranges = {"C": (1e-3, 1e1), "epsilon": (1e-4, 1e3)}
    kernel_ranges = {"C": (1e-2, 1e1), "epsilon": (1e-4, 1e1)}

    def __init__(
        self,
        C: float | tuple[float, float] = 1.0,
        epsilon: float = 1e-4,
        kernel: str | Kernel = "linear",
        gamma: float | str = "scale",
        n_landmarks: int | None = None,
        rule: str = "distance",
        solver: str = "auto",
        *,
        degree: int = 3,
        coef0: float = 1.0,
        class_weight: dict | str | None = None,
        multi_class: str = "ovo",
        tol: float = 1e-6,
        max_iter: int = 200,
        random_state: int | np.random.RandomState | None = None,
        verbose: bool = False,
    ) -> None:
        self.C = C
        self.epsilon = epsilon
        self.kernel = kernel
        self.gamma = gamma
        self.n_landmarks = n_landmarks
        self.rule = rule
        self.solver = solver
        self.degree = degree
        self.coef0 = coef0
        self.class_weight = class_weight
        self.multi_class = multi_class
        self.tol = tol
        self.max_iter = max_iter
        self.random_state = random_state
        self.verbose = verbose

    def _fit_binary(self, X: np.ndarray, y: np.ndarray, s: np.ndarray) -> None:
        if self.solver == "cvxopt":
            check_dual_size(max((y > 0).sum(), (y < 0).sum()))
        super()._fit_binary(X, y, s)
        multipliers = np.zeros(len(X))  # a row of weight 0 took no part, and keeps a 0
        multipliers[y * s < 0], multipliers[y * s > 0] = self.alpha_, self.beta_
        self.alpha_, self.beta_ = multipliers[y < 0], multipliers[y > 0]
        self.support_ = np.flatnonzero(multipliers)

    def _planes(
        self, E: np.ndarray, F: np.ndarray, sA: np.ndarray, sB: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        C1, C2 = np.broadcast_to(self.C, 2)
        plane = self._dense_plane if self.solver == "cvxopt" else self._low_rank_plane
        # In the constraints, a row's weight belongs in the price of its slack.
        one, two = plane(E, unweighted(F, sB), C1 * sB), plane(F, unweighted(E, sA), C2 * sA)
        self.alpha_, self.beta_ = one.alpha, two.alpha
        self.objective_ = np.array([two.primal, one.primal])
        self.duality_gap_ = np.array([two.gap, one.gap])
        self.n_iter_ = np.array([two.n_iter, one.n_iter])
        return -one.zeta, two.zeta

    def _dense_plane(self, E: np.ndarray, F: np.ndarray, c: np.ndarray) -> Solution:
        """Find the z that is near 0 on E and at least 1 on F, as the TWSVM chapter does."""
        PF = ridge_solve(E, self.epsilon, F.T)
        Q = F @ PF
        alpha, n_iter = solve_dual((Q + Q.T) / 2, c, None, self.max_iter, self.verbose)

        def primal(z: np.ndarray) -> float:
            return (np.sum((E @ z) ** 2) + self.epsilon * z @ z) / 2 + c @ np.maximum(1 - F @ z, 0)

        # Rounding can leave a row a hair short of its margin, and a large C magnifies the hair.
        z = PF @ alpha
        z = min(z, z / np.min(F[alpha < c] @ z, initial=1.0).clip(0.999), key=primal)
        return Solution(z, alpha, primal(z), alpha.sum() - alpha @ Q @ alpha / 2, n_iter)

    def _low_rank_plane(self, E: np.ndarray, F: np.ndarray, c: np.ndarray) -> Solution:
        """Find the same z. With R'R = E'E + epsilon I and zeta = Rz, Q is WW' and is not needed."""
        R = ridge_factor(E, self.epsilon)
        # A gap of g pins the plane only to about sqrt(g), so go three digits past tol.
        options = self.tol / 1000, self.max_iter, self.verbose
        if 500 < len(F) < len(R):
            best = solve_wide(F, R, c, *options)
        else:
            best = solve_hinge(divide(F, R), c, *options)
        return best._replace(zeta=back_substitute(R, best.zeta))

    def _review(self, models: list[Self]) -> None:
        super()._review(models)
        gap = np.max([model.duality_gap_ for model in models])
        if not gap <= self.tol:
            warn(
                f"TWSVM stopped at a relative duality gap of {gap:.1e}, above tol={self.tol:g}. "
                "Scale the features, lower C, or raise epsilon or max_iter.",
                ConvergenceWarning,
            )
