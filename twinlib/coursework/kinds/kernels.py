"""Problems on kernels."""

from sympy import Matrix, sqrt, symbols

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
    tex,
)
from twinlib.kernels import kernel_matrix


def feature_map(dice: Dice) -> Problem:
    a, c = dice.choice([1, 2, 3]), dice.choice(range(1, 7))
    p, q = dice.point(2), dice.point(2)
    need(p != q and any(p) and any(q) and a * max(p.dot(p), q.dot(q)) + c <= 15)
    weights = [c * c, 2 * a * c, 2 * a * c, a * a, a * a, 2 * a * a]

    def phi(x1: object, x2: object) -> Matrix:
        u, v = Matrix([x1, x2])
        monomials = [1, u, v, u**2, v**2, u * v]
        return Matrix([sqrt(weight) * m for weight, m in zip(weights, monomials, strict=True)])

    lifted = rows([phi(*p), phi(*q)])
    K = lifted * lifted.T
    squared = K[0, 0] - 2 * K[0, 1] + K[1, 1]
    terms = ["", "x_1 t_1", "x_2 t_2", "x_1^2 t_1^2", "x_2^2 t_2^2", "x_1 x_2 t_1 t_2"]
    expanded = " ".join(
        f"${{}} + {linear([k], term)}$" for k, term in zip(weights[1:], terms[1:], strict=True)
    )
    kernel, X = linear([a, c], r"x^\top t"), floats(rows([p, q]))
    return Problem(
        "The features behind a kernel",
        f"In two dimensions, let $K(x, t) = ({kernel})^2$. Let $p = {tex(p)}$ and $q = {tex(q)}$.",
        [
            Part(
                r"Find six features $\varphi(x)$ with $K(x, t) = \varphi(x)^\top \varphi(t)$.",
                f"The square expands to ${weights[0]}$ {expanded}. Give $x$ and $t$ each the root "
                "of every coefficient. Any order and any signs will do.",
                ", ".join(f"${tex(entry)}$" for entry in phi(*symbols("x_1 x_2"))),
            ),
            Part(
                r"Compute $\varphi(p)^\top \varphi(q)$ from the features, and again from $K$.",
                rf"$\varphi(p) = {tex(phi(*p))}$ and $\varphi(q) = {tex(phi(*q))}$. Their products "
                f"are ${tex(phi(*p).multiply_elementwise(phi(*q)))}$. With "
                rf"$p^\top q = {tex(p.dot(q))}$, the kernel is $({tex(a * p.dot(q) + c)})^2$.",
                f"Both are ${K[0, 1]}$",
            ),
            Part(
                r"Find $\|\varphi(p) - \varphi(q)\|^2$ from the kernel alone.",
                "It expands to $K(p, p) - 2 K(p, q) + K(q, q)$ "
                rf"$= {K[0, 0]} - 2 \cdot {K[0, 1]} + {K[1, 1]}$.",
                f"${squared}$",
            ),
        ],
        [(K, kernel_matrix(X, X, "poly", gamma=a, degree=2, coef0=c))],
    )


def kernel_svm(dice: Dice) -> Problem:
    p, q, t, c = dice.point(2), dice.point(2), dice.point(3), dice.choice([1, 2, 3])
    need(p != q and t not in (p, q))
    K = (rows([p, q, t]) * rows([p, q]).T).applyfunc(lambda product: (product + c) ** 2)
    squared = K[0, 0] - 2 * K[0, 1] + K[1, 1]
    alpha = 2 / squared
    b = 1 - alpha * (K[0, 0] - K[0, 1])
    f = alpha * (K[2, 0] - K[2, 1]) + b
    need(f != 0 and b != 0 and max(K) <= 100)
    need_small(alpha, limit=40)
    model = fit([p, q], [1, -1], kernel="poly", gamma=1, degree=2, coef0=c)
    return Problem(
        "A kernel SVM on two points",
        f"Class ${{+1}}$ is $x_1 = {tex(p)}$ and class ${{-1}}$ is $x_2 = {tex(q)}$. The kernel is "
        rf"$K(x, t) = (x^\top t + {c})^2$. The hard-margin dual maximises "
        r"$e^\top \alpha - \frac12 \alpha^\top DKD \alpha$ subject to $y^\top \alpha = 0$ and "
        r"$\alpha \ge 0$.",
        [
            Part(
                "Write down the Gram matrix, and solve the dual.",
                rf"$K = {tex(K[:2, :])}$. The equation makes $\alpha_1 = \alpha_2$, and the "
                r"objective becomes $2 \alpha_1 - \frac12 s \alpha_1^2$, where "
                f"$s = K_{{11}} - 2 K_{{12}} + K_{{22}} = {squared}$. It is greatest at $2 / s$.",
                rf"$\alpha_1 = \alpha_2 = {tex(alpha)}$",
            ),
            Part(
                "Find $b$.",
                r"$f(x) = \alpha_1 (K(x, x_1) - K(x, x_2)) + b$, and $f(x_1) = 1$. So "
                f"${linear([alpha], f'({K[0, 0]} - {K[0, 1]})')} + b = 1$.",
                f"$b = {tex(b)}$",
            ),
            Part(
                f"Find $f$ at $t = {tex(t)}$, and classify that point.",
                f"$K(t, x_1) = {K[2, 0]}$ and $K(t, x_2) = {K[2, 1]}$, so "
                f"$f(t) = {linear([alpha, b], f'({K[2, 0]} - {K[2, 1]})')}$.",
                f"$f(t) = {tex(f)}$: class ${label(f)}$",
            ),
        ],
        [
            ([alpha, alpha], model.alpha_),
            (b, model.intercept_),
            (f, model.decision_function(floats(t.T))),
        ],
    )
