"""Problems on planes, margins and the SVM."""

from typing import Any

import numpy as np
from sympy import Matrix, Rational

from twinlib import SVM
from twinlib.coursework.problem import (
    Dice,
    Part,
    Problem,
    data,
    floats,
    linear,
    need,
    need_small,
    rows,
    table,
    tex,
)

SOFT = r"$\frac12 \|w\|^2 + C \sum_i \xi_i$, where $\xi_i = \max(0, 1 - y_i f(x_i))$"


def fit(points: list[Matrix], y: list[int], C: Any = np.inf, **options: Any) -> SVM:
    return SVM(C=float(C), solver="cvxopt", **options).fit(floats(rows(points)), y)


def normal(points: list[Matrix], y: list[int], alpha: list[Any]) -> Matrix:
    return rows(points).T * Matrix([a * sign for a, sign in zip(alpha, y, strict=True)])


def expansion(points: list[Matrix], y: list[int], alpha: list[Any]) -> str:
    """The sum that gives w, with its numbers."""
    return linear([a * sign for a, sign in zip(alpha, y, strict=True)], *map(tex, points))


def margins(points: list[Matrix], y: list[int], w: Matrix, b: Any) -> list[Any]:
    return [sign * (w.dot(x) + b) for x, sign in zip(points, y, strict=True)]


def five_points(dice: Dice) -> tuple[list[Matrix], list[int], list[Any]]:
    """Return points, labels and multipliers, in a random order.

    Three points hold up a hard margin: a lone point faces the segment between two of the other
    class. The other two, one of each class, lie anywhere and have the multiplier 0.
    """
    p, across, sign = dice.point(4), dice.point(2), dice.choice([-1, 1])
    need(all(across))  # a slanted plane
    along = Matrix([-across[1], across[0]])
    q = p + dice.point(4)
    r = q + dice.choice([1, 2, 3]) * along
    share, gap = along.dot(p - q) / along.dot(r - q), across.dot(q - p)
    need(0 < share < 1 and gap != 0 and max(map(abs, [*q, *r])) <= 6)
    lone = 2 * across.dot(across) / gap**2  # half of w'w, for w = 2 across / gap
    five = [(p, sign, lone), (q, -sign, (1 - share) * lone), (r, -sign, share * lone)]
    five += [(dice.point(6), other, Rational(0)) for other in (-1, 1)]
    points, y, alpha = map(list, zip(*dice.sample(five, 5), strict=True))
    need(len(set(map(tuple, points))) == 5)
    return points, y, alpha


def distance(dice: Dice) -> Problem:
    w, x, level = dice.normal(), dice.point(9), dice.choice(range(1, 10))
    d = dice.choice([-5, -4, -3, -2, 2, 3, 4, 5])
    length = w.norm()
    b = d * length - w.dot(x)
    need(0 < abs(b) <= 30)
    foot, width = x - d * w / length, 2 * level / length
    model = fit([foot + w / length**2, foot - w / length**2], [1, -1])
    scale = np.linalg.norm(model.coef_)
    return Problem(
        "A point and a plane",
        f"Let $f(x) = {linear([*w, b], 'x_1', 'x_2')}$ and $p = {tex(x)}$.",
        [
            Part(
                "Find the distance from $p$ to the plane $f = 0$.",
                rf"The distance is $|f(p)| / \|w\|$. Here $f(p) = {tex(d * length)}$ and "
                rf"$\|w\| = \sqrt{tex(length**2)} = {length}$.",
                f"${abs(d)}$",
            ),
            Part(
                "Find the point of the plane that is nearest to $p$.",
                r"Step against the normal until $f$ is 0, to $p - f(p)\, w / \|w\|^2$ "
                f"$= {linear([1, -d / length], tex(x), tex(w))}$.",
                f"${tex(foot)}$",
            ),
            Part(
                f"How far apart are the planes $f = {level}$ and $f = {tex(-level)}$?",
                rf"Each is ${level} / \|w\|$ from the plane $f = 0$, on opposite sides of it.",
                f"${tex(width)}$",
            ),
        ],
        [
            ([d, 0], model.decision_function(floats(rows([x, foot]))) / scale),
            (width, 2 * level / scale),
        ],
    )


def hard_margin(dice: Dice) -> Problem:
    points, y, alpha = five_points(dice)
    w, support = normal(points, y, alpha), [i for i in range(5) if alpha[i]]
    b = y[support[0]] - w.dot(points[support[0]])
    yf = margins(points, y, w, b)
    need(all(value > 1 for value, a in zip(yf, alpha, strict=True) if a == 0))
    need_small(w, b, alpha, limit=25)
    equations = ", ".join(
        f"${linear([*points[i], 1], 'w_1', 'w_2', 'b')} = {tex(y[i])}$" for i in support
    )
    names = [rf"\alpha_{i + 1}" for i in support]
    balance = ", ".join(
        f"${linear([y[i] * (*points[i], 1)[k] for i in support], *names)} = {tex((*w, 0)[k])}$"
        for k in range(3)
    )
    listed = ", ".join(str(i + 1) for i in support)
    model = fit(points, y)
    return Problem(
        "The widest margin",
        r"The hard-margin SVM minimises $\frac12 \|w\|^2$ subject to $y_i f(x_i) \ge 1$. Three "
        f"of these points are its support vectors.{data(points, y)}",
        [
            Part(
                "Plot the points, choose the three, and find $w$ and $b$.",
                f"The plot suggests the points {listed}, and part (b) will confirm them. Each has "
                f"$f(x_i) = y_i$: {equations}. The solution meets all five constraints:"
                + table({"y_i f(x_i)": yf}),
                f"$w = {tex(w)}$, $b = {tex(b)}$",
            ),
            Part(
                "Find the multipliers, and say why they prove that your plane is optimal.",
                r"A point beyond its margin has $\alpha_i = 0$. For the others, "
                r"$\sum_i \alpha_i y_i x_i = w$ and $\sum_i \alpha_i y_i = 0$ read "
                f"{balance}. No multiplier comes out negative, so all the KKT conditions hold, "
                "and in a convex problem they are sufficient.",
                rf"$\alpha = {tex(alpha)}$",
            ),
            Part(
                "Find the width of the margin.",
                rf"The width is $2 / \|w\|$, and $\|w\|^2 = {tex(w.dot(w))}$.",
                f"${tex(2 / w.norm())}$",
            ),
        ],
        [(w, model.coef_), (b, model.intercept_), (alpha, model.alpha_)],
    )


def kkt(dice: Dice) -> Problem:
    points, y, alpha = five_points(dice)
    shrink = Rational(*dice.choice([(1, 4), (1, 3), (2, 3), (3, 4)]))
    alpha = [shrink * a for a in alpha]
    C, w = max(alpha), normal(points, y, alpha)
    need_small(w, alpha, limit=12)
    free = next(i for i in range(5) if 0 < alpha[i] < C)
    b = y[free] - w.dot(points[free])
    yf = margins(points, y, w, b)
    short = [i for i in range(5) if alpha[i] == 0 and yf[i] < 1]
    need(len(short) <= 1 and all(-1 < yf[i] <= 0.75 for i in short))
    # On its margin with the multiplier 0, a point is in two regimes, and solvers lose digits there.
    need(all(yf[i] != 1 for i in range(5) if alpha[i] == 0))
    regimes = [r"\ge 1" if a == 0 else r"\le 1" if a == C else "= 1" for a in alpha]
    # The candidate is the optimum for all the points but the one that breaks its condition.
    kept = [i for i in range(5) if i not in short]
    model, whole = fit([points[i] for i in kept], [y[i] for i in kept], C), fit(points, y, C)
    return Problem(
        "Is it optimal?",
        f"The soft-margin SVM minimises {SOFT}. A friend offers these multipliers for "
        f"$C = {tex(C)}$." + data(points, y, **{r"\alpha_i": alpha}),
        [
            Part(
                "Check that they are feasible in the dual, and find the $w$ that they give.",
                f"Each lies between 0 and $C$, and those of each class add up to ${tex(C)}$, so "
                r"$\sum_i \alpha_i y_i = 0$. Then $w = \sum_i \alpha_i y_i x_i$ "
                f"$= {expansion(points, y, alpha)}$.",
                f"$w = {tex(w)}$",
            ),
            Part(
                "Find $b$ from a free support vector, and then $y_i f(x_i)$ for each point.",
                rf"Point {free + 1} has $0 < \alpha_i < C$, so it lies on its margin plane: "
                rf"$b = y_i - w^\top x_i$, with $w^\top x_i = {tex(w.dot(points[free]))}$.",
                f"$b = {tex(b)}$, and $y_i f(x_i)$ is ${tex(yf)}$",
            ),
            Part(
                "Do the KKT conditions hold? Name any point that breaks them.",
                r"They ask for $y_i f(x_i) \ge 1$ if $\alpha_i = 0$, for $y_i f(x_i) \le 1$ if "
                r"$\alpha_i = C$, and for equality in between."
                + table({"y_i f(x_i)": yf, r"\text{must be}": regimes}),
                f"No: point {short[0] + 1} breaks them" if short else "Yes: this is the optimum",
            ),
        ],
        [
            (w, model.coef_),
            (b, model.intercept_),
            (bool(short), whole.objective_ > float(sum(alpha) - w.dot(w) / 2) + 1e-4),
        ],
    )


def intercept(dice: Dice) -> Problem:
    points, y = [dice.point(3) for _ in range(4)], dice.sample([1, 1, -1, -1], 4)
    C = Rational(1, dice.choice([5, 10, 20]))
    w = normal(points, y, [C] * 4)
    ends = [sign - w.dot(x) for x, sign in zip(points, y, strict=True)]
    low = max(end for end, sign in zip(ends, y, strict=True) if sign < 0)
    high = min(end for end, sign in zip(ends, y, strict=True) if sign > 0)
    need(low < high and all(w) and len(set(map(tuple, points))) == 4)
    b = (low + high) / 2
    xi = [1 - value for value in margins(points, y, w, b)]
    value = w.dot(w) / 2 + C * sum(xi)
    need_small(value, limit=100)
    model = fit(points, y, C)
    return Problem(
        "No support vector is free",
        f"The soft-margin SVM minimises {SOFT}. For these points and $C = {tex(C)}$, every "
        f"multiplier equals $C$.{data(points, y)}",
        [
            Part(
                "Find $w$.",
                rf"$w = C \sum_i y_i x_i$, and the sum is ${expansion(points, y, [1] * 4)}$ "
                f"$= {tex(w / C)}$.",
                f"$w = {tex(w)}$",
            ),
            Part(
                "Find every $b$ that the KKT conditions allow.",
                r"$\alpha_i = C$ asks for $y_i f(x_i) \le 1$. So $b$ is at most $y_i - w^\top x_i$ "
                "for a point of class ${+1}$, and at least that for a point of class ${-1}$."
                + table({r"y_i - w^\top x_i": ends}),
                rf"${tex(low)} \le b \le {tex(high)}$",
            ),
            Part(
                "Take the middle $b$. Find the primal value and the dual value.",
                rf"At $b = {tex(b)}$ the slacks are ${tex(xi)}$, which add up to ${tex(sum(xi))}$. "
                rf"With $\frac12 \|w\|^2 = {tex(w.dot(w) / 2)}$, the primal value is "
                rf"${tex(w.dot(w) / 2)} + {tex(C * sum(xi))}$. The dual value is "
                rf"$\sum_i \alpha_i - \frac12 \|w\|^2$ $= {tex(4 * C)} - {tex(w.dot(w) / 2)}$.",
                f"Both are ${tex(value)}$",
            ),
        ],
        [(w, model.coef_), (b, model.intercept_), (value, model.objective_)],
    )
