"""The common ground of the window's plots: themed, still, and named for screen readers."""

from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QFrame

from samehand.evidence.finding import Finding
from samehand_app.presentation.colours import Colours
from samehand_app.window.widgets import theme


class Plot(pg.PlotWidget):  # type: ignore[misc]
    """A plot that is read, not explored. Subclasses keep their data and draw it in `draw`."""

    def __init__(self, name: str) -> None:
        super().__init__(background=None, enableMenu=False)
        self.setAccessibleName(name)
        self.setAntialiasing(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        theme.on_change(self.redraw)

    @property
    def colours(self) -> Colours:
        return theme.colours()

    def redraw(self) -> None:
        colours = self.colours
        self.clear()
        self.setBackground(colours.window)
        for side in ("left", "bottom"):
            self.getAxis(side).setPen(colours.border)
            self.getAxis(side).setTextPen(colours.muted)
        self.draw(colours)

    def draw(self, colours: Colours) -> None:
        """Add the items."""

    def trace(self, x: Sequence[float], y: Sequence[float], colour: str, **options: object) -> None:
        options = {"pen": pg.mkPen(colour, width=2), "antialias": True, **options}
        self.addItem(pg.PlotCurveItem(list(x), list(y), **options))

    def dashes(self, x: Sequence[float], y: Sequence[float], colour: str, width: float = 1) -> None:
        self.trace(x, y, colour, pen=pg.mkPen(colour, width=width, style=Qt.PenStyle.DashLine))

    def caption(self, text: str, x: float, y: float, colour: str, anchor: tuple[float, float]) -> None:
        """Plain text, with its point `anchor` (0 to 1, from the top left) at x, y."""
        item = pg.TextItem(text, colour, anchor=anchor)
        item.setPos(x, y)
        self.addItem(item, ignoreBounds=True)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class FindingPlot(Plot):
    finding: Finding | None = None

    def set_finding(self, finding: Finding | None) -> None:
        """One that was turned away shows nothing."""
        self.finding = finding if finding and finding.log10_lr is not None else None
        self.redraw()
