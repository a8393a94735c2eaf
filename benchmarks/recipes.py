"""The baselines: each paper's method, written the direct way with the usual libraries."""

from typing import Self

import numpy as np
from cvxopt import matrix, solvers
from sklearn.base import BaseEstimator
from sklearn.cluster import KMeans
from sklearn.dummy import DummyClassifier
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from benchmarks.timing import seconds


def box_qp(Q: np.ndarray, C: float, y: np.ndarray | None = None) -> np.ndarray:
    """Solve a dense dual with cvxopt's default settings."""
    I, e = np.eye(len(Q)), np.ones(len(Q))
    problem = [Q, -e, np.vstack([-I, I]), np.append(0 * e, C * e)]
    problem += [] if y is None else [y[None, :], np.zeros(1)]
    return np.ravel(solvers.qp(*map(matrix, problem), options={"show_progress": False})["x"])


class Recipe(BaseEstimator):
    """Dense duals in cvxopt, for the labels 0 and 1. Without gamma the model is linear."""

    def __init__(self, gamma: float | None = None, C: float = 1.0, epsilon: float = 1e-4) -> None:
        self.gamma = gamma
        self.C = C
        self.epsilon = epsilon

    def kernel(self, X: np.ndarray) -> np.ndarray:
        return X @ self.X_.T if self.gamma is None else rbf_kernel(X, self.X_, self.gamma)


class RecipeTWSVM(Recipe):
    """Two explicit inverses and two dense duals."""

    def augmented(self, X: np.ndarray) -> np.ndarray:
        return np.column_stack([X if self.gamma is None else self.kernel(X), np.ones(len(X))])

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.X_ = X
        Z = self.augmented(X)
        planes, self.duality_gap_ = [], []
        for E, F in (Z[y == 0], Z[y == 1]), (Z[y == 1], Z[y == 0]):
            PF = np.linalg.inv(E.T @ E + self.epsilon * np.eye(Z.shape[1])) @ F.T
            alpha = box_qp(F @ PF, self.C)
            z = PF @ alpha
            planes.append(z)
            quadratic = (np.sum((E @ z) ** 2) + self.epsilon * z @ z) / 2
            primal = quadratic + self.C * np.maximum(1 - F @ z, 0).sum()
            self.duality_gap_.append(abs(1 - (alpha.sum() - quadratic) / primal))
        self.z_ = np.transpose(planes)
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        w = self.z_[:-1]
        squares = (w * (w if self.gamma is None else self.kernel(self.X_) @ w)).sum(axis=0)
        return (np.abs(self.augmented(X) @ self.z_) / np.sqrt(squares)).argmin(axis=1)


class RecipeSVM(Recipe):
    """One dense dual, twice the size."""

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.X_, y = X, 2.0 * y - 1
        K = self.kernel(X)
        alpha = box_qp(y[:, None] * K * y, self.C, y)
        self.v_ = y * alpha
        free = (alpha > 1e-3 * self.C) & (alpha < (1 - 1e-3) * self.C)
        self.b_ = np.median((y - K @ self.v_)[free])
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        return (self.kernel(X) @ self.v_ + self.b_ >= 0).astype(int)


class RecipeKSVM(BaseEstimator):
    """scikit-learn's ``KMeans``, then one ``SVC`` for each cluster."""

    def __init__(self, k: int, C: float, gamma: float) -> None:
        self.k = k
        self.C = C
        self.gamma = gamma

    def fit(self, X: np.ndarray, y: np.ndarray) -> Self:
        self.kmeans_ = KMeans(self.k, random_state=0)
        self.kmeans_seconds_ = seconds(lambda: self.kmeans_.fit(X), budget=0)
        self.models_ = []
        for j in range(self.k):
            rows = self.kmeans_.labels_ == j
            model = SVC(C=self.C, gamma=self.gamma) if len(set(y[rows])) > 1 else DummyClassifier()
            self.models_.append(model.fit(X[rows], y[rows]))
        return self

    def predict(self, X: np.ndarray) -> np.ndarray:
        cells = self.kmeans_.predict(X)
        y = np.empty(len(X), dtype=self.models_[0].classes_.dtype)
        for j in np.unique(cells):
            y[cells == j] = self.models_[j].predict(X[cells == j])
        return y
