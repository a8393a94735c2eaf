"""The support vector machine: the plane with the widest margin."""

from typing import Self

import numpy as np
from scipy.optimize import linprog
from sklearn.exceptions import ConvergenceWarning

from twinlib.base import Curve
from twinlib.checks import POSITIVE, either
from twinlib.exceptions import warn
from twinlib.features import KernelMethod
from twinlib.kernels import Kernel
from twinlib.limits import check_size
from twinlib.solvers.libsvm import MAX_ITER, run_libsvm
from twinlib.solvers.polish import MAX_SIDE, ROUGH, coordinates, polish
from twinlib.solvers.qp import check_dual_size, solve_dual

MARGINS = Curve("margin", "margin, f = ±1", 1), Curve("margin", "margin, f = ±1", -1)


class SVM(KernelMethod):
    """Support vector machine, with a soft or a hard margin.

    With D = diag(y) and the Gram matrix K::

        primal   min 1/2 w'w + C e'xi             s.t.  D(Xw + eb) + xi >= e,  xi >= 0
        dual     min 1/2 alpha'DKD alpha - e'alpha  s.t.  y'alpha = 0,  0 <= alpha <= C
        link     w = X'D alpha

    The time grows at least as m^2.

    Parameters
    ----------
    C : float
        The price of slack. A larger C gives a narrower margin. ``np.inf`` is the hard margin, and
        an error if the classes cannot be separated.
    kernel : "linear", "poly", "rbf" or callable
        See `twinlib.kernels.kernel_matrix`.
    gamma : float, "scale" or "auto"
        A larger gamma makes the RBF kernel's bump narrower. "scale" is 1 / (n var X), "auto" 1 / n.
    solver : "auto" or "cvxopt"
        "auto" is LIBSVM. "cvxopt" solves the dense dual as written above, for small data.
    degree, coef0 : int, float
        The polynomial kernel is (gamma x't + coef0)^degree.
    class_weight : dict, "balanced" or None
        Multiplies the weight of each row of a class. "balanced" gives the classes equal totals.
    multi_class : "ovo" or "ovr"
        One binary model for each pair of classes, or for each class against the rest.
    tol : float
        How nearly the KKT conditions must hold. Below 1e-3, where LIBSVM can need millions of
        steps, an interior-point method finishes its work.
    max_iter : int
        The solver stops here, with a warning.
    verbose : bool
        Print the solver's progress.

    Attributes
    ----------
    alpha_, xi_ : arrays of shape (m,)
        The multiplier and the slack of each training row.
    support_, support_vectors_ : arrays
        The numbers of the rows with alpha > 0, and those rows.
    coef_, dual_coef_, intercept_ : arrays of shape (1, n), (1, len(support_)) and (1,)
        w (linear kernel only), y alpha of the support vectors, and b.
    objective_, duality_gap_, n_iter_ : float, float, int
        The primal value, its relative distance from the dual value, and the iterations used.
    estimators_ : list
        With more than two classes, the binary models, which hold the attributes above. The model
        itself then has ``support_``, ``duality_gap_`` and ``n_iter_`` as arrays, and the binary
        models' ``coef_`` and ``intercept_`` stacked. A pair's later class is its positive one.

    Examples
    --------
    >>> svm = SVM(C=10).fit([[0, 0], [2, 0], [0, 2], [3, 3]], [-1, 1, 1, 1])
    >>> svm.coef_.round(4), svm.intercept_.round(4), svm.support_
    (array([[1., 1.]]), array([-1.]), array([0, 1, 2]))
    """

    curves = MARGINS
    parameter_rules = {"C": either(POSITIVE, ("np.inf", lambda C: np.array_equal(C, np.inf)))}
    linear_ranges = {"C": (1e-3, 1e2)}
    kernel_ranges = {"C": (1e-1, 1e3)}

    def __init__(
        self,
        C: float = 1.0,
        kernel: str | Kernel = "linear",
        gamma: float | str = "scale",
        solver: str = "auto",
        *,
        degree: int = 3,
        coef0: float = 1.0,
        class_weight: dict | str | None = None,
        multi_class: str = "ovo",
        tol: float = 1e-6,
        max_iter: int = MAX_ITER,
        verbose: bool = False,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.gamma = gamma
        self.solver = solver
        self.degree = degree
        self.coef0 = coef0
        self.class_weight = class_weight
        self.multi_class = multi_class
        self.tol = tol
        self.max_iter = max_iter
        self.verbose = verbose

    def _check_size(self, m1: int, m2: int, n: int) -> None:
        m = m1 + m2
        if self.solver == "cvxopt":
            check_dual_size(m)
        elif callable(self.kernel) or (np.isinf(self.C) and self.kernel != "linear"):
            advice = (
                "Use a built-in kernel with a finite C, KSVM, or a method that has n_landmarks."
            )
            check_size(m, m, "The kernel matrix", advice)

    def _fit_binary(self, X: np.ndarray, y: np.ndarray, s: np.ndarray) -> None:
        used = s > 0
        # Moving the origin changes only b, and about the mean the Gram matrix keeps more digits.
        centre = X[used].mean(axis=0) * (self.kernel in ("linear", "rbf"))
        rows = X[used] - centre
        # Row i's price of slack, and so the upper bound on its multiplier, is c[i].
        c = used * self._hard_margin_price(rows, y[used]) if np.isinf(self.C) else self.C * s

        alpha = np.zeros(len(X))
        alpha[used], self.n_iter_ = self._solve_dual(rows, y[used], c[used])
        self.support_ = np.flatnonzero(alpha)
        self.support_vectors_ = self.landmarks_ = X[self.support_]
        self.dual_coef_ = (y * alpha)[None, self.support_]
        if self.kernel == "linear":
            self.coef_ = self.dual_coef_ @ (self.support_vectors_ - centre)

        self.intercept_ = np.zeros(1)
        g = self._binary_scores(X)  # w'x, as b is still 0
        b = intercept(g[used], y[used], alpha[used], c[used])
        # w'w = sum(y alpha w'x). As y'alpha = 0, taking out the mean changes only the rounding.
        half_ww, margins = (y * alpha) @ (g - g.mean()) / 2, y * (g + b)

        # The solver leaves support vectors a hair short of the margin, and a large C charges dearly
        # for that hair. Stretching alpha and b by as much moves no boundary and removes the charge.
        stretches = [1, *(t for t in 1 + np.logspace(-9, -3, 13) if (t * alpha <= c).all())]
        t = min(stretches, key=lambda t: primal_value(t**2 * half_ww, t * margins, c))
        self.alpha_, self.intercept_[0] = t * alpha, t * b
        self.dual_coef_ *= t
        if self.kernel == "linear":
            self.coef_ *= t
        self.xi_ = np.maximum(1 - t * margins, 0)
        self.objective_ = primal_value(t**2 * half_ww, t * margins, c)
        self.duality_gap_ = abs(1 - (self.alpha_.sum() - t**2 * half_ww) / self.objective_)

    def _solve_dual(self, X: np.ndarray, y: np.ndarray, c: np.ndarray) -> tuple[np.ndarray, int]:
        if self.solver == "cvxopt":
            return solve_dual(y[:, None] * self._K(X, X) * y, c, y, self.max_iter, self.verbose)
        linear = self.kernel == "linear"
        if self.tol >= ROUGH or (min(X.shape) if linear else len(X)) > MAX_SIDE:
            return self._libsvm(X, y, c, self.tol, self.max_iter)
        if not linear:  # with a kernel LIBSVM is usually quick to the last digit, so let it try
            patience = min(self.max_iter, 20 * len(X))
            alpha, steps = self._libsvm(X, y, c, self.tol, patience)
            if steps < patience:
                return alpha, steps
        alpha, steps = self._libsvm(X, y, c, ROUGH, self.max_iter)
        if steps >= self.max_iter:
            return alpha, steps
        X = X if linear else coordinates(self._K(X, X))
        g = X @ ((y * alpha) @ X)
        alpha, more = polish(X, y, c, alpha, y * (g + intercept(g, y, alpha, c)), self.tol)
        return alpha, steps + more

    def _libsvm(
        self, X: np.ndarray, y: np.ndarray, c: np.ndarray, tol: float, max_iter: int
    ) -> tuple[np.ndarray, int]:
        options = {"tol": tol, "max_iter": max_iter, "verbose": self.verbose}
        if callable(self.kernel):
            svc = run_libsvm(self._K(X, X), y, c, kernel="precomputed", **options)
        else:
            options |= {"gamma": self.gamma_, "degree": self.degree, "coef0": self.coef0}
            svc = run_libsvm(X, y, c, kernel=self.kernel, **options)
        alpha = np.zeros(len(X))
        alpha[svc.support_] = np.abs(svc.dual_coef_[0])
        return alpha, int(svc.n_iter_[0])

    def _hard_margin_price(self, X: np.ndarray, y: np.ndarray) -> float:
        """Return a C so large that the soft margin is the hard one.

        A linear programme looks for any plane with y f >= 1. The hard margin's multipliers sum to
        its own w'w, which is no larger than that plane's, so none of them can reach twice that.
        """
        if self.kernel != "linear":  # coordinates in feature space, to LIBSVM's precision
            values, vectors = np.linalg.eigh(self._K(X, X))
            X = (vectors * np.sqrt(np.maximum(values, 0)))[:, values > 1e-10 * values[-1]]
        unit = np.abs(X).max(initial=0) or 1
        DZ = y[:, None] * np.column_stack([X / unit, np.ones(len(X))])
        plane = linprog(np.zeros(DZ.shape[1]), -DZ, -np.ones(len(X)), bounds=(None, None))
        if not plane.success:
            raise ValueError(
                "The classes cannot be separated, so there is no hard margin. Use a finite C."
            )
        return 2 * float(np.sum((plane.x[:-1] / unit) ** 2))

    def _review(self, models: list[Self]) -> None:
        gap = max(model.duality_gap_ for model in models)
        cut_short = max(model.n_iter_ for model in models) == self.max_iter and gap > self.tol
        if cut_short or not gap <= max(1e-2, 100 * self.tol):
            warn(
                f"The SVM's solver stopped at a relative duality gap of {gap:.1e}. Scale the "
                "features, lower C or raise max_iter.",
                ConvergenceWarning,
            )


def primal_value(half_ww: float, margins: np.ndarray, c: np.ndarray) -> float:
    """Return 1/2 w'w + c'xi, given y f for each row."""
    return float(half_ww + c @ np.maximum(1 - margins, 0))


def intercept(g: np.ndarray, y: np.ndarray, alpha: np.ndarray, c: np.ndarray) -> float:
    """Find b from the KKT conditions, given g = w'x for each row.

    A free support vector, with 0 < alpha < C, lies on its margin plane, so b = y - g there. If none
    is free, every row bounds b from one side, and b is the middle of the interval that is left.
    """
    b = y - g
    empty, full = alpha == 0, alpha >= c * (1 - 1e-12)
    free = ~empty & ~full
    if free.any():
        return float(b[free].mean())
    # alpha = 0 asks for y f >= 1 and alpha = C for y f <= 1; y = -1 turns either bound round.
    from_below = empty == (y > 0)
    ends = [b[from_below].max(initial=-np.inf), b[~from_below].min(initial=np.inf)]
    return float(np.mean([end for end in ends if np.isfinite(end)]))
