"""A playground in Jupyter."""

import anywidget
import traitlets

from .. import page
from . import assets


class PlaygroundWidget(anywidget.AnyWidget):
    """All the fitting is done in the browser, so it goes on working when the kernel stops."""

    _esm = assets.module()
    _css = page.stylesheet() + assets.stylesheet()
    description = traitlets.Dict().tag(sync=True)
