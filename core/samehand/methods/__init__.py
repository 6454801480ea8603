"""The methods, by name."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from samehand.errors import InputError

if TYPE_CHECKING:
    from samehand.methods.base import Method

_CLASSES = {
    "default": "learned.Learned",
    "hinge": "hinge.Hinge",
    "fraglets": "fraglets.Fraglets",
    "brush": "brush.Brush",
    "hrunw": "hrunw.HrunW",
    "hcc": "hcc.Hcc",
    "vbhcc": "vbhcc.Vbhcc",
    "entropy": "entropy.Entropy",
    "run-length": "run_length.RunLength",
    "edge-hinge": "edge_hinge.EdgeHinge",
}
NAMES = tuple(_CLASSES)


@cache
def method_named(name: str) -> "Method":
    """The shipped method of this name. Its code and model load on first use."""
    if name not in _CLASSES:
        raise InputError(f"There is no method '{name}'; choose from {', '.join(NAMES)}")
    module, _, class_name = _CLASSES[name].partition(".")
    method: Method = getattr(import_module(f"{__name__}.{module}"), class_name)()
    return method
