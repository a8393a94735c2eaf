"""Problems on the proximal SVM."""

from sympy import Matrix, Rational, diag, eye, ones

from twinlib import PSVM
from twinlib.coursework.problem import (
    Dice,
    Part,
    Problem,
    augment,
    data,
    floats,
    linear,
    need,
    need_small,
    table,
    tex,
)


def inverse(M: Matrix) -> str:
    """The inverse of a 2 by 2 matrix, as one writes it by hand."""
    return f"{linear([1 / M.det()])} {tex(M.adjugate())}"


def points_on_a_line(dice: Dice, m: int) -> tuple[list[int], list[int], Rational, Matrix, Matrix]:
    """Return x, y, C, I/C + Z'Z and the solution z."""
    x, y = dice.integers(m, 6), [dice.choice([-1, 1]) for _ in range(m)]
    need(abs(sum(y)) < m and sum(x) != 0)
    C, Z = Rational(1, dice.choice(range(1, 6))), augment(x)
    M = eye(2) / C + Z.T * Z
    z = M.adjugate() * Z.T * Matrix(y) / M.det()
    need(all(z) and M.det() <= 600)
    need_small(z, z[0] + z[1], limit=30)
    return x, y, C, M, z


def psvm(dice: Dice) -> Problem:
    x, y, C, M, z = points_on_a_line(dice, 4)
    Z = augment(x)
    xi = ones(4, 1) - diag(*y) * Z * z
    model = PSVM(C=float(C)).fit(floats(x)[:, None], y)
    return Problem(
        "A proximal SVM",
        r"PSVM minimises $\frac{C}{2} \|\xi\|^2 + \frac12 \|z\|^2$ subject to $DZz + \xi = e$. "
        f"Here there is one feature, and $C = {tex(C)}$.{data(x, y)}",
        [
            Part(
                "Write down two linear equations for $z = (w, b)$.",
                r"The constraint gives $\|\xi\| = \|y - Zz\|$. The objective's gradient is then 0 "
                rf"where $(I / C + Z^\top Z)\, z = Z^\top y$, and $Z^\top Z = {tex(Z.T * Z)}$.",
                rf"${tex(M)}\, z = {tex(Z.T * Matrix(y))}$",
            ),
            Part(
                "Solve them, and find the boundary.",
                f"The matrix has the inverse ${inverse(M)}$. The boundary is at $x = {{-b}} / w$.",
                f"$z = {tex(z)}$, and the boundary is $x = {tex(-z[1] / z[0])}$",
            ),
            Part(
                "Find the slacks.",
                rf"$\xi_i = 1 - y_i f(x_i)$, where $f(x) = {linear(z, 'x')}$."
                + table({"f(x_i)": Z * z}),
                rf"$\xi = {tex(xi)}$",
            ),
        ],
        [(z, [*model.coef_[0], *model.intercept_]), (xi, model.xi_)],
    )


def woodbury(dice: Dice) -> Problem:
    x, y, C, M, z = points_on_a_line(dice, 5)
    U, e = diag(*y) * augment(x), ones(5, 1)
    u = C * (e - U * z)
    need_small(u, limit=60)
    model = PSVM(C=float(C)).fit(floats(x)[:, None], y)
    return Problem(
        "PSVM by Woodbury",
        r"PSVM's multipliers solve $(I / C + UU^\top)\, u = e$, where $U = DZ$. Here there is one "
        f"feature, and $C = {tex(C)}$.{data(x, y)}"
        "The Sherman-Morrison-Woodbury identity spares you a 5 by 5 system: "
        r"$(I / C + UU^\top)^{-1}$ $= C\, (I - U H^{-1} U^\top)$, where $H = I / C + U^\top U$.",
        [
            Part(
                "Find $H$ and its inverse.",
                r"Row $i$ of $U$ is $(y_i x_i, y_i)$. The labels square to 1, so "
                rf"$U^\top U = Z^\top Z = {tex(U.T * U)}$. The determinant of $H$ is ${M.det()}$.",
                f"$H = {tex(M)}$, $H^{{-1}} = {inverse(M)}$",
            ),
            Part(
                "Find $u$.",
                rf"Multiply from the right: $U^\top e = {tex(U.T * e)}$, then $H^{{-1}}$ makes "
                f"that ${tex(z)}$, and $U$ makes that ${tex(U * z)}$. Subtract from $e$, and "
                "multiply by $C$.",
                f"$u = {tex(u)}$",
            ),
            Part(
                r"Find the plane $z = U^\top u$. Where have you met this vector already?",
                rf"$w = \sum_i u_i y_i x_i$, with the terms "
                f"${tex(u.multiply_elementwise(U[:, 0]))}$"
                r", and $b = \sum_i u_i y_i$.",
                rf"$z = {tex(U.T * u)}$, which is $H^{{-1}} U^\top e$ in part (b)",
            ),
        ],
        [(u, model.u_), (U.T * u, [*model.coef_[0], *model.intercept_])],
    )
