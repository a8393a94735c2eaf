"""Turn scenes into the compact JSON that js/scene.js describes.

Coordinates become whole numbers from 0 to UNIT across a panel, each stored as the step from the
one before. Whatever several scenes have in common is stored once, in a pool.
"""

import json
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from .axes import Axis, Limits, nice
from .geometry import simplify
from .palette import DASHES, RAMP
from .playground.link import link_parts
from .scene import Mark, Panel, Scene

UNIT = 2000
TOLERANCE = 1.2  # in those units: a third of a pixel on a panel 550 pixels wide
Json = dict[str, Any]


def _position(axis: Axis, limits: Limits, values: Any) -> np.ndarray:
    low, high = axis.scaled(limits)
    t = (axis.scaled(values) - low) / (high - low)
    return UNIT * np.where(np.isinf(t), 0.5 + 0.55 * np.sign(t), t.clip(-1e4, 1e4))


def _axis(axis: Axis, limits: Limits) -> Json:
    ticks = axis.labelled_ticks(limits)
    at = _position(axis, limits, list(ticks)).round().astype(int).tolist()
    named = any(char.isalpha() for text in ticks.values() for char in text)
    ordered = sorted(zip(at, ticks.values(), strict=True))
    return {"label": str(axis.label), "ticks": ordered, "named": named}


def _mark(mark: Mark, panel: Panel, xlim: Limits, ylim: Limits) -> Json:
    P = np.vstack([np.empty((0, 2)), *mark.paths])
    P = np.column_stack([_position(panel.x, xlim, P[:, 0]), _position(panel.y, ylim, P[:, 1])])
    paths = np.split(P, np.cumsum([len(path) for path in mark.paths])[:-1]) if mark.paths else []
    drawn: Json = {"kind": mark.kind, "colour": mark.style.colour, **mark.options}
    if mark.kind in ("points", "text"):
        seen = (np.abs(P - UNIT / 2) <= UNIT / 2 + 1).all(axis=1)
        paths = [P[seen]]
    if mark.kind == "points":
        sizes = mark.options["size"][seen].round(2).tolist()
        drawn |= {"shape": mark.style.shape, "size": sizes[:1] if len(set(sizes)) == 1 else sizes}
    elif mark.kind in ("lines", "arrows"):
        drawn |= {"width": mark.style.width, "dash": DASHES[mark.style.dash]}
    elif mark.kind == "heat":
        key, Z = mark.options["key"], mark.options["values"]
        levels = np.nan_to_num(_position(key, key.limits, Z).clip(0, UNIT) * 99 / UNIT, nan=-1)
        drawn |= {"values": levels.round().astype(int).tolist(), "ramp": RAMP}
        drawn["key"] = None if mark.options["grey"] else _axis(key, key.limits)
    if mark.kind in ("lines", "fill"):
        paths = simplify([path[~np.isnan(path).any(axis=1)] for path in paths], TOLERANCE)
    steps = (np.diff(path.round().astype(int), axis=0, prepend=0) for path in paths)
    drawn["paths"] = [step.ravel().tolist() for step in steps]
    if mark.label:
        drawn["label"] = str(mark.label)
    return drawn


def _frame(panel: Panel, xlim: Limits, ylim: Limits) -> Json:
    width, height = np.ptp(panel.x.scaled(xlim)), np.ptp(panel.y.scaled(ylim))
    return {
        "title": str(panel.title),
        "x": _axis(panel.x, xlim),
        "y": _axis(panel.y, ylim),
        "aspect": round(width / height, 4) if panel.equal else None,
        "axes": panel.axes,
        "limits": [xlim, ylim] if panel.editable else None,
    }


def pack(scenes: Iterable[Scene]) -> Json:
    """Return the scenes as positions in a pool of frames, marks, read-outs, warnings and links."""
    pool: list[Any] = []
    positions: dict[str, int] = {}

    def share(item: Any) -> int:
        position = positions.setdefault(json.dumps(item), len(pool))
        if position == len(pool):
            pool.append(item)
        return position

    def readouts(values: Mapping[str, object]) -> list[int]:
        return [share([str(name), nice(value)]) for name, value in values.items()]

    def panel(p: Panel) -> list[Any]:
        limits = p.limits()
        marks = [share(_mark(mark, p, *limits)) for mark in p.marks]
        return [share(_frame(p, *limits)), marks, readouts(p.readouts)]

    def scene(s: Scene) -> list[Any]:
        panels, link = [panel(p) for p in s.panels], [share(p) for p in link_parts(s.fits())]
        return [panels, readouts(s.readouts), share(s.warnings), s.columns, link]

    packed = [scene(s) for s in scenes]
    return {"pool": pool, "scenes": packed}
