"""The tools on offer, in the toolbar's order."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from samehand_app.window.controllers.corrections import Corrections
from samehand_app.window.pages.page_view import PageView, Tool
from samehand_app.window.pages.tools.boxes import BoxTool
from samehand_app.window.pages.tools.like_forms import LikeFormsTool
from samehand_app.window.pages.tools.marks import MarkTool
from samehand_app.window.pages.tools.measures import Protractor, Ruler, ScaleTool
from samehand_app.window.pages.tools.outlines import ColourTool, OutlineTool


@dataclass(frozen=True)
class ToolKind:
    icon: str
    title: str
    key: str
    hint: str
    make: Callable[[PageView, Corrections], Tool]
    shows: tuple[str, ...] = ()
    """The overlays that it needs, and that are on while it is in use."""


_REMOVING = "To remove an outline, click it and press Delete."
PAN = ToolKind(
    "pan", "Pan", "V", "Drag to pan, scroll to zoom, and click a mark to choose it.", lambda *_: Tool()
)
BOXES = ToolKind(
    "boxes",
    "Line boxes",
    "B",
    "Drag a box or its edge; drag elsewhere to add one. Shift-click selects more. "
    "S splits, M merges, Delete removes.",
    BoxTool,
)
PAGE_TOOLS = (
    PAN,
    BOXES,
    ToolKind(
        "rectangle",
        "Exclude a rectangle",
        "X",
        f"Drag over what must not be compared, such as a stamp. {_REMOVING}",
        lambda view, page: OutlineTool(view, page, page.exclude),
    ),
    ToolKind(
        "lasso",
        "Exclude with a lasso",
        "L",
        f"Draw around what must not be compared. {_REMOVING}",
        lambda view, page: OutlineTool(view, page, page.exclude, freehand=True),
    ),
    ToolKind(
        "region",
        "Use one region",
        "O",
        f"Drag over the only writing to compare; hold Shift to draw freehand. {_REMOVING}",
        lambda view, page: OutlineTool(view, page, page.use_region),
    ),
    ToolKind(
        "item",
        "New item from a region",
        "N",
        "Drag over one entry or field to make it an item of its own; hold Shift to draw freehand.",
        lambda view, page: OutlineTool(view, page, page.make_item),
    ),
    ToolKind(
        "restore",
        "Restore ink",
        "I",
        f"Drag over handwriting that was set aside; hold Shift to draw freehand. {_REMOVING}",
        lambda view, page: OutlineTool(view, page, page.restore),
        ("set aside",),
    ),
    ToolKind(
        "colour",
        "Pick ink by colour",
        "C",
        "Click a stroke to use only ink of its colour.",
        ColourTool,
        ("ink",),
    ),
    ToolKind(
        "scale",
        "Set the scale",
        "D",
        "Drag between two points whose distance you know, such as the marks of a ruler, or click each.",
        ScaleTool,
    ),
)
_MOVING = "Click a mark to choose it; then drag it or its points, or press Delete."
MARK_TOOLS = (
    ToolKind(
        "like",
        "Find like forms",
        "F",
        "Click a letter, or drag over a few such as “th”, to see their like forms in every item.",
        LikeFormsTool,
    ),
    ToolKind(
        "clip",
        "Clip",
        "K",
        f"Drag over a letter or word. {_MOVING}",
        partial(MarkTool, shape="clip"),
        ("marks",),
    ),
    ToolKind(
        "arrow",
        "Arrow",
        "A",
        f"Drag towards what it points at. {_MOVING}",
        partial(MarkTool, shape="arrow"),
        ("marks",),
    ),
    ToolKind(
        "number",
        "Number",
        "U",
        f"Click to set the item's next number. {_MOVING}",
        partial(MarkTool, shape="number"),
        ("marks",),
    ),
    ToolKind(
        "label",
        "Label",
        "T",
        f"Click where the label is to stand. {_MOVING}",
        partial(MarkTool, shape="label"),
        ("marks",),
    ),
    ToolKind("ruler", "Ruler", "R", "Drag to measure in millimetres. Enter keeps the measure.", Ruler),
    ToolKind(
        "angle",
        "Protractor",
        "P",
        "Drag along a stroke to measure its angle, and Enter keeps it. Drag with Shift to set the baseline.",
        Protractor,
    ),
)
