"""Read each problem's numbers off its text, solve it afresh, and compare with the key's text."""

import re
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from numpy.linalg import norm, solve
from scipy.linalg import eigh
from scipy.optimize import lsq_linear
from sklearn.cluster import KMeans
from sklearn.linear_model import Ridge
from sklearn.svm import SVC
from sympy import Poly, symbols
from sympy.parsing.sympy_parser import parse_expr

from twinlib.coursework import KINDS, set_problem
from twinlib.coursework.kinds import proximal

x, x_1, x_2 = symbols("x x_1 x_2")


@cache
def drawn(kind):
    return [set_problem(kind, bytes([i])) for i in range(6)]


def numbers(text):
    """The numbers that `tex` wrote: they stand alone in braces."""
    found = re.findall(r"(?<![\^_}ct])\{([-+]?\d+(?:/\d+)?)\}(?!\{)", text)
    return np.array([float(Fraction(number)) for number in found])


def after(name, text):
    return float(Fraction(re.search(re.escape(name) + r" = \{?([-\d/]+)", text)[1]))


def expression(tex):
    tex = re.sub(r"\\sqrt\{(\d+)\}", r"sqrt(\1)", re.sub(r"_\{(\d)\}", r"_\1", tex))
    tex = re.sub(r"\\frac\{(.*?)\}\{(\d+)\}", r"((\1)/\2)", tex).translate({123: "(", 125: ")"})
    return parse_expr(tex, {"x_1": x_1, "x_2": x_2}, transformations="all")


def plane(tex):
    f = Poly(expression(tex), x_1, x_2)
    return np.array([f.coeff_monomial(term) for term in (x_1, x_2, 1)], dtype=float)


def formulas(text):
    return re.findall(r"\$(.+?)\$", text)


def table(problem):
    """The lines of the statement's table, with one row for each point."""
    lines = re.findall(r"</th>(.*?)</tr>", problem.statement)[1:]
    return [np.squeeze([numbers(cell) for cell in formulas(line)]) for line in lines]


def ones(X):
    return np.column_stack([X, np.ones(len(X))])


def blocks(problem):
    return [ones(numbers(f)) for f in formulas(problem.statement) if f[:3] in ("A =", "B =")]


def svc(X, y, C=1e4, **options):
    return SVC(**{"kernel": "linear", "C": C, "tol": 1e-9} | options).fit(X, y)


# Each of these yields what the key says, beside what it should say.


def distance(problem, a, b, c):
    f, p = formulas(problem.statement)
    z, p = plane(f.split("=")[1]), numbers(p)
    yield numbers(b), p - (z @ [*p, 1]) * z[:2] / (z[:2] @ z[:2])
    yield float(a.strip("$")), norm(p - numbers(b))
    yield numbers(c), 2 * after("f", problem.parts[2].question) / norm(z[:2])


def hard_margin(problem, a, b, c):
    model = svc(*table(problem))
    yield numbers(a), [*model.coef_[0], *model.intercept_]
    yield numbers(b)[model.support_], abs(model.dual_coef_[0])
    yield np.count_nonzero(numbers(b)), 3
    yield float(expression(c.strip("$"))), 2 / norm(model.coef_)


def kkt(problem, a, b, c):
    (X, y, alpha), C = table(problem), after("C", problem.statement)
    w, (intercept, *yf) = X.T @ (y * alpha), numbers(b)
    yield numbers(a), w
    yield [y @ alpha, alpha.max()], [0, C]
    yield yf, y * (X @ w + intercept)
    gaps = alpha * (np.array(yf) - 1) + C * np.maximum(0, 1 - np.array(yf))  # one for each point
    yield np.isin(range(1, 6), list(map(int, re.findall(r"\d", c)))), gaps > 1e-9


def intercept(problem, a, b, c):
    (X, y), C = table(problem), after("C", problem.statement)
    w = svc(X, y, C).coef_[0]
    yield numbers(a), w
    for end, outward in zip(numbers(b), [-0.01, 0.01], strict=True):
        at, beyond = (np.maximum(0, 1 - y * (X @ w + t)).sum() for t in (end, end + outward))
        yield numbers(c), w @ w / 2 + C * at
        assert beyond > at + 1e-6


def feature_map(problem, a, b, c):
    kernel, p, q = formulas(problem.statement)
    scale, shift = re.search(r"\{(\d*) x\^\\top t \+(\d)", kernel).groups()
    P = np.array([numbers(p), numbers(q), [0.3, -1.7]])
    K = (int(scale or 1) * P @ P.T + int(shift)) ** 2
    Phi = [[expression(f).subs({x_1: u, x_2: v}) for f in formulas(a)] for u, v in P]
    Phi = np.array(Phi, dtype=float)
    yield Phi @ Phi.T, K
    yield float(formulas(b)[0]), K[0, 1]
    yield float(c.strip("$")), norm(Phi[0] - Phi[1]) ** 2


def kernel_svm(problem, a, b, c):
    X = [numbers(f) for f in formulas(problem.statement) if f.startswith("x_")]
    shift = int(re.search(r"t \+ (\d)", problem.statement)[1])
    model = svc(X, [1, -1], kernel="poly", degree=2, gamma=1, coef0=shift)
    (f,) = model.decision_function([numbers(problem.parts[2].question)])
    yield numbers(a), model.dual_coef_.max()
    yield numbers(b), model.intercept_
    yield numbers(c), [f, np.sign(f)]


def ridge(problem):
    (X, y), C = table(problem), after("C", problem.statement)
    z = Ridge(1 / C, fit_intercept=False).fit(ones(X), y).coef_
    return z, y[:, None] * ones(X), C


def psvm(problem, a, b, c):
    z, U, _ = ridge(problem)
    yield solve(numbers(a)[:4].reshape(2, 2), numbers(a)[4:]), z
    yield numbers(b), [*z, -z[1] / z[0]]
    yield numbers(c), 1 - U @ z


def woodbury(problem, a, b, c):
    z, U, C = ridge(problem)
    H, inverse = formulas(a)
    yield numbers(H), (np.eye(2) / C + U.T @ U).ravel()
    yield (
        numbers(inverse).reshape(2, 2) @ numbers(H).reshape(2, 2),
        denominator(inverse) * np.eye(2),
    )
    yield numbers(b), solve(np.eye(5) / C + U @ U.T, np.ones(5))
    yield numbers(c), z


def denominator(tex):
    return int(re.search(r"frac\{1\}\{(\d+)", tex)[1])


def gepsvm(problem, a, b, c):
    E, F = blocks(problem)
    M, N = E.T @ E + after("delta", problem.statement) * np.eye(2), F.T @ F
    r, vectors = eigh(M, N)
    yield numbers(a), np.ravel([M, N])
    yield numbers(b), 1 / r[::-1]
    yield numbers(c), [-vectors[1, 0] / vectors[0, 0], r[0]]


def nearer_plane(problem, a, b, c):
    first, _, second, _, p = formulas(problem.statement)
    Z = np.array([plane(f.split("=")[1]) for f in (first, second)])
    f, unit = abs(Z @ [*numbers(p), 1]), Z / norm(Z[:, :2], axis=1)[:, None]
    d = f / norm(Z[:, :2], axis=1)
    yield numbers(a), np.sign(f[1] - f[0])
    yield numbers(b), [*d, np.sign(d[1] - d[0])]
    for line, sign in zip(formulas(c), [-1, 1], strict=True):
        yield np.cross(plane(line.split("=")[0]), unit[0] + sign * unit[1]), 0


def twin_plane(problem, a, b, c):
    E, F = blocks(problem)
    P = np.linalg.inv(E.T @ E + after("varepsilon", problem.statement) * np.eye(2))
    L = np.linalg.cholesky(F @ P @ F.T)  # the dual is least squares in a box
    alpha = lsq_linear(L.T, solve(L, [1, 1]), (0, after("C_1", problem.statement)), "bvls").x
    z = -P @ F.T @ alpha
    yield numbers(a) / denominator(a), np.ravel(L @ L.T)
    yield numbers(b), alpha
    yield numbers(c), [*z, -z[1] / z[0]]


def lstsvm(problem, a, b, c):
    (E, F), d = blocks(problem), []
    for near, far, name, target, said in (E, F, "C_1", -1, a), (F, E, "C_2", 1, b):
        root = after(name, problem.statement) ** 0.5
        wanted = [0] * len(near) + [root * target] * len(far)
        z = np.linalg.lstsq(np.vstack([near, root * far]), wanted, rcond=None)[0]
        d.append(abs(numbers(problem.parts[2].question)[0] + z[1] / z[0]))
        yield numbers(said), z
    yield numbers(c), [*d, np.sign(d[1] - d[0])]


def lloyd(problem, a, b, c):
    X = np.array(re.findall(r"\d+", problem.statement)[:8], dtype=float)[:, None]
    for rounds, said in (1, a), (99, b):
        model = KMeans(3, init=numbers(problem.statement)[:, None], max_iter=rounds, tol=0).fit(X)
        yield numbers(said), model.cluster_centers_.ravel()
    yield numbers(c), model.inertia_


def route(problem, a, b, c):
    (centres, p, q), t = table(problem), numbers(problem.parts[0].question)
    cells = np.argsort(norm(centres - t, axis=1))[:2]
    own, other = (svc([p[j], q[j]], [1, -1]) for j in cells)
    yield int(a[-1]), cells[0] + 1
    yield plane(formulas(b)[0].split("=")[1]), [*own.coef_[0], *own.intercept_]
    yield numbers(formulas(b)[1]), own.predict([t])
    yield numbers(c), other.decision_function([t])
    yield "disagrees" in c, own.predict([t]) != other.predict([t])


@pytest.mark.parametrize("kind", KINDS)
def test_the_key_answers_the_problem_as_it_is_printed(kind):
    for problem in drawn(kind):
        oracle = globals()[kind.replace("-", "_")]
        for said, right in oracle(problem, *(part.answer for part in problem.parts)):
            assert np.size(said) > 0
            np.testing.assert_allclose(np.array(said, float), np.array(right, float), atol=1e-4)


@pytest.mark.parametrize("kind", KINDS)
def test_the_numbers_differ_and_suit_a_pencil(kind):
    assert len({tuple(part.answer for part in problem.parts) for problem in drawn(kind)}) == 6
    for problem in drawn(kind):
        assert max(map(int, re.findall(r"\d+", problem.statement))) <= 30
        worked = " ".join(part.steps + part.answer for part in problem.parts)
        assert not re.search(r"\d\.\d|\d{4}", worked)


def test_the_kkt_conditions_sometimes_hold_and_sometimes_fail():
    assert {problem.parts[2].answer[:2] for problem in drawn("kkt")} == {"Ye", "No"}


def test_no_kkt_problem_has_a_point_on_its_margin_with_the_multiplier_0():
    for problem in [*drawn("kkt"), set_problem("kkt", bytes([8]))]:  # 8 first draws such a point
        alpha, yf = table(problem)[2], numbers(problem.parts[1].answer)[1:]
        assert 1 not in yf[alpha == 0]


def test_a_key_that_twinlib_disputes_is_not_written(monkeypatch):
    right = proximal.PSVM
    monkeypatch.setattr(proximal, "PSVM", lambda C: right(C=2 * C))
    with pytest.raises(ArithmeticError, match="twinlib finds"):
        set_problem("psvm", b"")
