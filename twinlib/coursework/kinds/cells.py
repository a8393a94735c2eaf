"""Problems on k-means and kSVM."""

import numpy as np
from sympy import Matrix, Rational

from twinlib.coursework.kinds.margins import fit
from twinlib.coursework.problem import (
    Dice,
    Part,
    Problem,
    floats,
    label,
    linear,
    need,
    need_small,
    rows,
    table,
    tex,
)
from twinlib.local.cells import nearest


def lloyd(dice: Dice) -> Problem:
    x = sorted(dice.sample(range(25), 8))
    history, steps = [[Rational(c) for c in sorted(dice.sample(x, 3))]], []
    for _ in range(3):
        c = history[-1]
        low, high = (c[0] + c[1]) / 2, (c[1] + c[2]) / 2
        cells = [[p for p in x if a < p < b] for a, b in [(-1, low), (low, high), (high, 25)]]
        need(all(cells) and sum(map(len, cells)) == 8)  # no point is on a border
        history.append([Rational(sum(cell), len(cell)) for cell in cells])
        need_small(history[-1], limit=3)
        listed = ", ".join(rf"$\{{{', '.join(map(str, cell))}\}}$" for cell in cells)
        steps.append(
            f"The borders lie midway between the centres, at ${tex(low)}$ and ${tex(high)}$, so "
            f"the cells are {listed}."
        )
    start, once, final, again = history
    need(once != final == again)
    costs = [sum((p - c) ** 2 for p in cell) for c, cell in zip(final, cells, strict=True)]
    X, centres = floats(x)[:, None], [floats(start)[:, None]]
    for _ in range(3):
        found = nearest(X, centres[-1])
        centres.append(np.array([X[found == j].mean(axis=0) for j in range(3)]))
    return Problem(
        "Finding the cells",
        f"kSVM begins with k-means. Run Lloyd's algorithm on the points {', '.join(map(str, x))}, "
        f"from the centres ${tex(start)}$.",
        [
            Part(
                "Where are the centres after one round?",
                f"{steps[0]} Each centre moves to the mean of its cell.",
                f"${tex(once)}$",
            ),
            Part(
                "Where do they come to rest?",
                f"{steps[1]} Their means are ${tex(final)}$, and a third round changes no cell.",
                f"${tex(final)}$",
            ),
            Part(
                "Find $J$ there: the sum of squared distances from the points to their centres.",
                f"The three cells contribute ${' + '.join(map(tex, costs))}$.",
                f"$J = {tex(sum(costs))}$",
            ),
        ],
        [(history, centres), (sum(costs), np.sum((X - centres[-1][found]) ** 2))],
    )


def route(dice: Dice) -> Problem:
    centres, t = [dice.point(6) for _ in range(3)], dice.point(6)
    squared = [(t - c).dot(t - c) for c in centres]
    j, other, _ = sorted(range(3), key=squared.__getitem__)
    need(len(set(squared)) == 3 and squared[j] > 0 and squared[other] <= 2 * squared[j] + 10)
    need(all((centres[k] - centres[k - 1]).norm() >= 5 for k in range(3)))
    # Each centre is midway between its two rows, and nearer to them than any other centre is.
    offsets = [
        Matrix(dice.sample([dice.choice([-1, 1]), dice.choice(range(-2, 3))], 2)) for _ in centres
    ]
    plus = [c + offset for c, offset in zip(centres, offsets, strict=True)]
    minus = [c - offset for c, offset in zip(centres, offsets, strict=True)]
    w = [offset / offset.dot(offset) for offset in offsets]
    z = [[*w[k], -w[k].dot(centres[k])] for k in range(3)]
    f = [w[k].dot(t - centres[k]) for k in range(3)]
    need(all(f))
    models = [fit([plus[k], minus[k]], [1, -1]) for k in (j, other)]
    query, verdict = floats(t.T), "agrees" if f[j] * f[other] > 0 else "disagrees"
    return Problem(
        "Routing a point",
        "A kSVM has three cells, with the centres $c_j$. Each cell has two training points, $p_j$ "
        "of class ${+1}$ and $q_j$ of class ${-1}$, and fits a linear hard-margin SVM to them."
        + table({"c_j": centres, "p_j": plus, "q_j": minus}, index="j"),
        [
            Part(
                f"To which cell is $t = {tex(t)}$ sent?",
                "It goes to the nearest centre." + table({r"\|t - c_j\|^2": squared}, index="j"),
                f"Cell {j + 1}",
            ),
            Part(
                "Find that cell's $f$, and classify $t$.",
                r"The widest margin between two points has $w = 2 (p - q) / \|p - q\|^2$ "
                f"$= {tex(w[j])}$. The plane passes through their midpoint, ${tex(centres[j])}$, "
                f"which fixes $b$. Then $f(t) = {tex(f[j])}$.",
                f"$f(x) = {linear(z[j], 'x_1', 'x_2')}$: class ${label(f[j])}$",
            ),
            Part(
                "Find $f(t)$ for the cell with the next nearest centre. Does that cell agree?",
                f"That is cell {other + 1}. In the same way, it has "
                f"$f(x) = {linear(z[other], 'x_1', 'x_2')}$. It has no say in kSVM's answer.",
                f"$f(t) = {tex(f[other])}$: it {verdict}",
            ),
        ],
        [
            (
                [j, 0, 1, 2, 0, 1, 2],
                nearest(floats(rows([t, *plus, *minus])), floats(rows(centres))),
            ),
            (z[j], [*models[0].coef_[0], *models[0].intercept_]),
            ([f[j], f[other]], [model.decision_function(query) for model in models]),
        ],
    )
