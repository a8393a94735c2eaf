"""Figures with controls: live in Jupyter, precomputed on a web page, a picture in print."""

from .axes import nice
from .controls import Choice, Slider, Steps, Toggle, log_steps
from .explorer import Explorer
from .figure import draw_scene
from .models import model_panel
from .page import site_assets
from .playground.figure import Playground
from .quick import explore, plot_model
from .scene import Panel, Scene

__all__ = [
    "Choice",
    "Explorer",
    "Panel",
    "Playground",
    "Scene",
    "Slider",
    "Steps",
    "Toggle",
    "draw_scene",
    "explore",
    "log_steps",
    "model_panel",
    "nice",
    "plot_model",
    "site_assets",
]
