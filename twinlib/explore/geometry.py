"""Curves in the plane: tracing, clipping and simplifying them. A path is an (n, 2) array."""

from collections.abc import Callable, Iterable

import numpy as np
from contourpy import contour_generator

from .axes import Limits

Paths = list[np.ndarray]
Function = Callable[[np.ndarray], np.ndarray]


class Grid:
    """An n-by-n grid over a rectangle. Values on it are given one for each row of ``points``."""

    def __init__(self, xlim: Limits, ylim: Limits, n: int) -> None:
        self.x, self.y, self.n = np.linspace(*xlim, n), np.linspace(*ylim, n), n
        self.points = np.column_stack([np.tile(self.x, n), np.repeat(self.y, n)])

    def contour(self, values: np.ndarray, level: float = 0) -> Paths:
        """Return the curves along which the values equal ``level``."""
        tracer = contour_generator(self.x, self.y, np.reshape(values, (self.n, self.n)))
        return [np.asarray(path) for path in tracer.lines(level)]

    def region(self, values: np.ndarray, low: float = 0, high: float = np.inf) -> Paths:
        """Return the outlines of the set where low < values <= high. Holes run clockwise."""
        tracer = contour_generator(self.x, self.y, np.reshape(values, (self.n, self.n)))
        outlines, offsets = tracer.filled(low, high)[:2]
        return [
            ring
            for outline, starts in zip(outlines, offsets, strict=True)
            for ring in np.split(np.asarray(outline), np.asarray(starts)[1:-1])
        ]

    def sharpen(self, paths: Paths, inside: Function) -> Paths:
        """Move the vertices of a yes-or-no function's outline onto its true edge, by bisection.

        Traced from zeros and ones, each vertex sits midway between two nodes of the grid that
        disagree, and the outline is a staircase.
        """
        if not paths:
            return paths
        origin, step = self.points[0], self.points[self.n + 1] - self.points[0]
        index = np.round(2 * (np.vstack(paths) - origin) / step) / 2
        a, b = origin + np.floor(index) * step, origin + np.ceil(index) * step
        at_a = inside(a)
        for _ in range(6):
            middle = (a + b) / 2
            same = (inside(middle) == at_a)[:, None]
            a, b = np.where(same, middle, a), np.where(same, b, middle)
        return np.split((a + b) / 2, np.cumsum([len(path) for path in paths])[:-1])


def rectangle(xlim: Limits, ylim: Limits) -> np.ndarray:
    """Return a rectangle as a closed path."""
    (left, right), (bottom, top) = xlim, ylim
    corners = [[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]]
    return np.array(corners, dtype=float)


def runs(mask: np.ndarray) -> list[slice]:
    """Return the stretches over which a mask is true."""
    edges = np.flatnonzero(np.diff(np.concatenate([[False], mask, [False]])))
    return [slice(start, stop) for start, stop in edges.reshape(-1, 2)]


def clip(paths: Iterable[np.ndarray], w: np.ndarray, b: float, closed: bool = False) -> Paths:
    """Keep what lies in the half-plane w·x + b >= 0, of curves or of closed outlines."""
    kept = []
    for path in paths:
        f = path @ w + b
        inside = f >= 0
        if inside.all():
            kept.append(path)
        elif inside.any():
            i = np.flatnonzero(inside[:-1] != inside[1:])
            crossings = path[i] + (f[i] / (f[i] - f[i + 1]))[:, None] * (path[i + 1] - path[i])
            path, inside = np.insert(path, i + 1, crossings, axis=0), np.insert(inside, i + 1, True)
            if closed:
                kept.append(np.vstack([path[inside], path[inside][:1]]))
            else:
                kept += [path[run] for run in runs(inside)]
    return kept


def voronoi(centres: np.ndarray, frame: np.ndarray) -> list[Paths]:
    """Return, for each centre, the outline of the part of the frame nearest to it, if any."""
    cells = []
    for c in centres:
        cell = [frame]
        for other in centres[np.argsort(((centres - c) ** 2).sum(axis=1))[1:]]:
            cell = clip(cell, c - other, (other - c) @ (other + c) / 2, closed=True)
        cells.append(cell)
    return cells


def simplify(paths: Paths, tolerance: float) -> Paths:
    """Drop the vertices that move a path by less than ``tolerance`` (Douglas and Peucker).

    Each round splits every chord of every path at its farthest vertex.
    """
    if all(len(path) <= 5 for path in paths):
        return paths
    z = np.vstack(paths) @ np.array([1, 1j])
    ends = np.cumsum([len(path) for path in paths])
    keep = np.zeros(len(z), dtype=bool)
    keep[0] = keep[ends - 1] = keep[ends[:-1]] = True
    while True:
        kept, chord = np.flatnonzero(keep), np.cumsum(keep) - 1
        start = z[kept][chord]
        along = z[np.append(kept[1:], kept[-1])][chord] - start
        t = ((z - start) * along.conj()).real / np.maximum(np.abs(along) ** 2, 1e-12)
        error = np.abs(z - start - t.clip(0, 1) * along)
        split = (error > tolerance) & (error == np.maximum.reduceat(error, kept)[chord])
        if not split.any():
            return [path[k] for path, k in zip(paths, np.split(keep, ends[:-1]), strict=True)]
        keep |= split
