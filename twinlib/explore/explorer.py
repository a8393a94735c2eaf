"""An explorer: a function from settings to a scene, and the controls that supply the settings."""

import itertools
import math
import os
import re
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from . import page
from .controls import Control
from .drawing import pack
from .figure import draw_scene, png
from .scene import EDITED, Panel, Scene

MAX_SCENES = 2000


class Explorer:
    """A figure with controls: live in Jupyter, precomputed on a web page, a picture in print.

    Parameters
    ----------
    function : callable
        Takes one keyword for each control and returns a `Scene` or a `Panel`. It must depend on
        nothing but its arguments. The warnings it raises are shown in the figure.
    controls : dict
        The control for each keyword. With none, the explorer is a still figure.
    name : str
        Lower-case letters, digits and hyphens, unique on its page. Links refer to it.
    caption, alt : str
        Plain text: the caption, and a description for readers who cannot see the figure.
    points : (X, y), optional
        Points that the function receives as ``X`` and ``y``. In Jupyter the reader can drag, add
        and remove them in any panel that draws them.
    """

    kind = ""  # a further class for the element on a page

    def __init__(
        self,
        function: Callable[..., Scene | Panel],
        controls: Mapping[str, Control] | None = None,
        *,
        name: str,
        caption: str,
        alt: str,
        points: tuple[ArrayLike, ArrayLike] | None = None,
    ) -> None:
        if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name):
            raise ValueError(f"The name {name!r} must be lower-case letters, digits and hyphens.")
        if not alt.strip():
            raise ValueError("An explorer needs alt text that says what it shows.")
        self.function, self.controls = function, dict(controls or {})
        for key, control in self.controls.items():
            if not isinstance(control, Control):
                raise TypeError(f"The control {key!r} must be a Slider, Steps, Choice or Toggle.")
        self.name, self.caption, self.alt = name, caption, alt
        self.points = None if points is None else (np.array(points[0], float), np.array(points[1]))
        # IPython swallows errors raised while it displays an object, so the scenes that will be
        # displayed are computed here, where an error fails the cell.
        self.default = self.scene()
        if os.environ.get("TWINLIB_STATIC") == "1":
            _ = self._packed

    def settings(self, positions: Sequence[int] | None = None) -> dict[str, Any]:
        """Return the function's keywords with the controls at these positions, or at the start."""
        if positions is None:
            positions = [control.start for control in self.controls.values()]
        controls = zip(self.controls.items(), positions, strict=True)
        return {key: control.values[i] for (key, control), i in controls}

    def scene(self, **values: Any) -> Scene:
        """Return the scene for these values, with the other controls at their starting values."""
        values = self.settings() | values
        edited = None
        if self.points is not None:
            values = {"X": self.points[0].copy(), "y": self.points[1].copy()} | values
            edited = np.array(values["X"]), self.points[0]
        token = EDITED.set(edited)
        try:
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always")
                for about_code in DeprecationWarning, PendingDeprecationWarning, ResourceWarning:
                    warnings.simplefilter("ignore", about_code)
                result = self.function(**values)
        except Exception as error:
            shown = {key: values[key] for key in self.controls}
            error.add_note(f"Raised by the explorer {self.name!r} at {shown}.")
            raise
        finally:
            EDITED.reset(token)
        if not isinstance(result, Scene | Panel):
            raise TypeError(
                f"An explorer's function must return a Scene or a Panel, not {result!r}."
            )
        scene = Scene(result) if isinstance(result, Panel) else result
        scene.warnings = list(dict.fromkeys(scene.warnings + [str(w.message) for w in caught]))
        return scene

    def scenes(self) -> Iterator[tuple[dict[str, Any], Scene]]:
        """Yield every setting of the controls with its scene. The last control varies fastest."""
        sizes = [len(control.values) for control in self.controls.values()]
        if math.prod(sizes) > MAX_SCENES:
            raise ValueError(
                f"The controls of {self.name!r} have {math.prod(sizes):,} combinations, and at "
                f"most {MAX_SCENES:,} can be precomputed. Give them fewer values."
            )
        for positions in itertools.product(*map(range, sizes)):
            values = self.settings(positions)
            yield values, self.scene(**values)

    def figure(self, **values: Any) -> Figure:
        """Draw the scene for these values with matplotlib, above its settings and caption."""
        scene = self.scene(**values) if values else self.default
        shown = []
        for key, control in self.controls.items():
            text = control.text(values[key]) if key in values else control.texts[control.start]
            shown.append(f"{control.label}{' = ' if control.kind == 'slider' else ': '}{text}")
        return draw_scene(scene, caption=self.caption, heading=",   ".join(shown))

    def description(self) -> dict[str, Any]:
        """Return what js/figure.js needs to build the figure around the scenes."""
        controls = [
            {"kind": c.kind, "label": c.label, "texts": c.texts, "start": c.start}
            for c in self.controls.values()
        ]
        return {"name": self.name, "caption": self.caption, "alt": self.alt, "controls": controls}

    @cached_property
    def _packed(self) -> dict[str, Any]:
        return pack(scene for _, scene in self.scenes())

    def fragment(self) -> str:
        """Return the explorer as an HTML element, for a page that loads `site_assets`."""
        picture = png(draw_scene(self.default), dpi=90, small=True)
        return page.fragment(self.description() | self._packed, picture, self.kind)

    def to_html(self) -> str:
        """Return a page that holds every scene and works with no kernel and no network."""
        return page.standalone(self.name.replace("-", " ").capitalize(), self.fragment())

    def save(self, path: str | Path) -> None:
        """Write the page of `to_html` to a file."""
        Path(path).write_text(self.to_html(), encoding="utf-8")

    def widget(self) -> Any:
        """Return a new live ipywidget, with a state of its own."""
        from .widget import ExplorerWidget

        return ExplorerWidget(self)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        output = os.environ.get("TWINLIB_STATIC")
        bundle: dict[str, Any] = {"text/plain": self.alt}
        if output == "1":
            bundle["text/html"] = self.fragment()
            if not os.environ.get("TWINLIB_PRINT"):
                return bundle, {}
        live = output not in {"1", "print"}
        bundle["image/png"] = png(self.figure(), dpi=110 if live else 200)
        # The widget's metadata is what turns on Colab's manager for custom widgets.
        view, metadata = self.widget()._repr_mimebundle_() if live else ({}, {})
        return view | bundle, metadata | {"image/png": {"alt": self.alt}}
