"""The toolbar's icons: outlines on a 24-unit grid."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from samehand_app.window.widgets import theme

_OUTLINES = {
    "open": "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z",
    "save": "M4 4h13l3 3v13H4zM8 4v5h7V4M8 20v-7h8v7",
    "report": "M6 3h8l5 5v13H6zM14 3v5h5M9 13h7M9 17h7",
    "undo": "M8 5l-4 4 4 4M4 9h11a5 5 0 0 1 0 10h-5",
    "redo": "M16 5l4 4-4 4M20 9H9a5 5 0 0 0 0 10h5",
    "pan": "M12 3v18M3 12h18M9.5 5.5L12 3l2.5 2.5M9.5 18.5L12 21l2.5-2.5"
    "M5.5 9.5L3 12l2.5 2.5M18.5 9.5L21 12l-2.5 2.5",
    "boxes": "M3 5h18v5H3zM3 14h13v5H3z",
    "rectangle": "M4 5h16v14H4zM4 13l8-8M7 19L20 6M15 19l5-5",
    "lasso": "M7 15c-6-3-4-11 5-11s12 8 5 11c-3 1-6 1-8 1M7 14a2 2 0 1 0 .1 0M7 18l-1 4M9 12l5-5M14 12l3-3",
    "region": "M7 3v14h14M3 7h14v14",
    "restore": "M3 19c3-9 5-9 6-4s3 5 6 1l5 3M17 4v7M13.5 7.5h7",
    "colour": "M12 3c4 5 6 8 6 12a6 6 0 0 1-12 0c0-4 2-7 6-12zM9 15a3 3 0 0 0 3 3",
    "ruler": "M2 8h20v8H2zM6 8v3M10 8v5M14 8v3M18 8v5",
    "angle": "M21 19H4L15 4M13 19a9 9 0 0 0-3.7-7.2",
    "turn-left": "M4 4v5h5M4.5 9A8 8 0 1 1 4.5 15",
    "turn-right": "M20 4v5h-5M19.5 9A8 8 0 1 0 19.5 15",
    "fit": "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
    "link": "M10 7H7a5 5 0 0 0 0 10h3M14 7h3a5 5 0 0 1 0 10h-3M8 12h8",
    "overlays": "M12 4l9 5-9 5-9-5zM3 14l9 5 9-5",
    "evidence": "M10 4a6 6 0 1 0 .1 0M14.5 14.5L21 21",
    "methods": "M3 5h18v14H3zM3 10h18M3 14.5h18M9 5v14",
    "log": "M12 3a9 9 0 1 0 .1 0M12 7v5l4 2",
    "item": "M3 12V4h18v8M3 12v4h9M18 14v8M14 18h8",
    "scale": "M3 7v10M21 7v10M3 12h18M6.5 9L3.5 12l3 3M17.5 9l3 3-3 3",
    "matrix": "M4 4h16v16H4zM4 9.3h16M4 14.7h16M9.3 4v16M14.7 4v16",
    "samples": "M4 8h12v13H4zM8 8V4h12v13h-4M7 13h6M7 17h4",
    "clip": "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M14.5 11a2.7 3 0 1 0 0 2.5M14.5 9v5.5q0 1 1.2 1",
    "arrow": "M5 19L19 5M10 5h9v9",
    "number": "M12 3a9 9 0 1 0 .1 0M10 9.5L12.5 8v8",
    "label": "M5 8V5h14v3M12 5v14M9 19h6",
    "chart": "M3 4h18v12H3zM3 8h18M9 4v12M15 4v12M9 16l-2 5M15 16l2 5",
    "adjust": "M12 3a9 9 0 1 0 .1 0M12 3v18M12 7h6.5M12 10.4h8M12 13.7h8M12 17h6.5",
    "beside": "M3 5h5v14H3zM11 5h5v14h-5zM18.5 12h4M20.5 10v4",
    "over": "M4 4h11v11H4zM9 9h11v11H9z",
    "like": "M10.5 3a7.5 7.5 0 1 0 .1 0M16 16l5.5 5.5M12.7 9.3a2.5 2.8 0 1 0 0 2.4M12.7 7.7v5.6",
    "tick": "M5 12.5l5 5L19.5 7",
    "close": "M6 6l12 12M18 6L6 18",
    "add": "M12 5v14M5 12h14",
    "page": "M5 2h10l4 4v16H5zM8 10c1-3 2-3 2 0s2 0 3-1 1 2 3 1M8 14c2-2 2 1 4 0s2 0 4 0M8 18c1-2 2 1 4-.5",
}
_SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path d="{outline}" fill="none" '
    'stroke="{colour}" stroke-width="1.6" stroke-linecap="round" stroke-linejoin="round"/></svg>'
)
SIZE = 20


def icon(name: str) -> QIcon:
    """The icon in the present theme's colours; ask again when the theme changes."""
    return _icon(name, theme.colours().text)


@cache
def _icon(name: str, colour: str) -> QIcon:
    result = QIcon()
    for size in (SIZE, 2 * SIZE):
        result.addPixmap(drawing(name, colour, size))
        result.addPixmap(drawing(name, colour, size, opacity=0.3), QIcon.Mode.Disabled)
    return result


def drawing(name: str, colour: str, size: int, opacity: float = 1.0) -> QPixmap:
    pixmap = QPixmap(size, size)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setOpacity(opacity)
        QSvgRenderer(_SVG.format(outline=_OUTLINES[name], colour=colour).encode()).render(painter)
    return pixmap
