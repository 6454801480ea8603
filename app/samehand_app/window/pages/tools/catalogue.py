"""The tools on offer, in the toolbar's order."""

from collections.abc import Callable
from dataclasses import dataclass

from samehand_app.window.controllers.corrections import Corrections
from samehand_app.window.pages.page_view import PageView, Tool
from samehand_app.window.pages.tools.boxes import BoxTool
from samehand_app.window.pages.tools.measures import Protractor, Ruler, ScaleTool
from samehand_app.window.pages.tools.outlines import ColourTool, OutlineTool


@dataclass(frozen=True)
class ToolKind:
    icon: str
    title: str
    key: str
    hint: str
    make: Callable[[PageView, Corrections], Tool]


_REMOVING = "To remove an outline, click it and press Delete."
PAN = ToolKind("pan", "Pan", "V", "Drag to pan, and scroll to zoom.", lambda *_: Tool())
BOXES = ToolKind(
    "boxes",
    "Line boxes",
    "B",
    "Drag a box or its edge; drag elsewhere to add one. Shift-click selects more. "
    "S splits, M merges, Delete removes.",
    BoxTool,
)
TOOLS = (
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
        f"Drag over handwriting that was set aside (amber); hold Shift to draw freehand. {_REMOVING}",
        lambda view, page: OutlineTool(view, page, page.restore),
    ),
    ToolKind(
        "colour", "Pick ink by colour", "C", "Click a stroke to use only ink of its colour.", ColourTool
    ),
    ToolKind("ruler", "Ruler", "R", "Drag to measure in millimetres.", Ruler),
    ToolKind(
        "scale",
        "Set the scale",
        "D",
        "Drag between two points whose distance you know, such as the marks of a ruler, or click each.",
        ScaleTool,
    ),
    ToolKind(
        "protractor",
        "Protractor",
        "P",
        "Drag along a stroke to measure its angle. Drag with Shift held to set the baseline.",
        Protractor,
    ),
)
