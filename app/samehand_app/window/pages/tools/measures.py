"""The ruler and the protractor, whose measures can be kept, and the tool that sets a page's scale."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter

from samehand.cases.bench_records import Shape
from samehand.ink.values import MM_PER_PIXEL
from samehand_app.presentation.colours import MARK, ON_PAPER
from samehand_app.window import dialogs
from samehand_app.window.dialogs.scale import ScaleForm
from samehand_app.window.pages.overlays import screen_pen
from samehand_app.window.pages.tools.base import DragTool

_TICK, _ARC = 6, 30
"""In screen pixels."""
_SIXTEENTHS = 16
"""Qt's arcs are measured in sixteenths of a degree."""


class Ruler(DragTool):
    line: QLineF | None = None

    def reading(self, line: QLineF) -> str:
        drawn = self.corrections.drawn
        doubt = " (resolution inferred)" if drawn and drawn.reading.page.dpi_inferred else ""
        return f"{line.length() * MM_PER_PIXEL:.1f} mm{doubt}"

    def begin(self, point: QPointF) -> None:
        self.line = None

    def dragged(self) -> None:
        self.line = QLineF(self.path[0], self.path[-1])
        self.corrections.tell(self.reading(self.line) + ". Enter keeps it." * bool(self.kept(self.line)))

    def kept(self, line: QLineF) -> tuple[Shape, list[QPointF]] | None:
        """The observation that a measure would be kept as."""
        return "ruler", [line.p1(), line.p2()]

    def key(self, event: QKeyEvent) -> bool:
        kept, drawn = None if self.line is None else self.kept(self.line), self.corrections.drawn
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and kept and drawn:
            self.line = None
            self.corrections.bench.add(drawn, *kept)
            return True
        return super().key(event)

    def draw(self, painter: QPainter) -> None:
        line = QLineF(self.path[0], self.path[-1]) if self.path else self.line
        if line is None or line.isNull():
            return
        painter.resetTransform()
        painter.setPen(screen_pen(MARK, 2))
        on_screen = self.view.to_screen().map(line)
        painter.drawLine(on_screen)
        self.decorate(painter, on_screen)
        text = self.reading(line)
        tag = QRectF(painter.fontMetrics().boundingRect(text)).adjusted(-6, -3, 6, 3)
        tag.moveBottomLeft(on_screen.p2() + QPointF(_TICK, -_TICK))
        tag.moveRight(min(tag.right(), self.view.width()))
        tag.moveTop(max(tag.top(), 0))
        painter.fillRect(tag, QColor(ON_PAPER.text))
        painter.setPen(QColor(ON_PAPER.panel))
        painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, text)

    def decorate(self, painter: QPainter, line: QLineF) -> None:
        tick = QLineF.fromPolar(_TICK, line.angle() + 90).p2()
        for end in (line.p1(), line.p2()):
            painter.drawLine(end - tick, end + tick)


class ScaleTool(Ruler):
    """Two points of known distance, by a drag or by two clicks."""

    _first: QPointF | None = None

    def kept(self, line: QLineF) -> None:
        return None

    def clicked(self, point: QPointF) -> None:
        first, self._first = self._first, point if self._first is None else None
        if first is None:
            self.corrections.tell("Now click the second point.")
        else:
            self._ask(QLineF(first, point))

    def dragged(self) -> None:
        self._first = None
        self._ask(QLineF(self.path[0], self.path[-1]))

    def draw(self, painter: QPainter) -> None:
        if self._first is not None:
            painter.setPen(screen_pen(MARK, 2))
            painter.drawEllipse(self._first, _TICK / self.view.zoom, _TICK / self.view.zoom)
        super().draw(painter)

    def _ask(self, line: QLineF) -> None:
        if not line.isNull() and (drawn := self.corrections.drawn):
            self.line = line
            dialogs.show(ScaleForm(self.view, self.corrections, drawn.reading.page, line.length()))


class Protractor(Ruler):
    """Measures from the horizontal, or from a baseline that was dragged with Shift held."""

    baseline = 0.0

    def kept(self, line: QLineF) -> tuple[Shape, list[QPointF]] | None:
        foot, head = (line.p1(), line.p2()) if line.dy() < 0 else (line.p2(), line.p1())
        along = foot + QLineF.fromPolar(0.6 * line.length(), self.baseline).p2()
        return None if self._sets_baseline else ("angle", [along, foot, head])

    def reading(self, line: QLineF) -> str:
        if self._sets_baseline:
            return f"Baseline at {_slope(line):.1f}°"
        reference = "the baseline" if self.baseline else "horizontal"
        return f"{(line.angle() - self.baseline) % 180:.1f}° from {reference}"

    def dragged(self) -> None:
        super().dragged()
        if self._sets_baseline and self.line is not None:
            self.baseline = _slope(self.line)

    def decorate(self, painter: QPainter, line: QLineF) -> None:
        if self._sets_baseline:
            return
        foot = line.p1() if line.dy() < 0 else line.p2()
        arm = QLineF.fromPolar(2 * _ARC, self.baseline).p2()
        circle = QRectF(foot - QPointF(_ARC, _ARC), foot + QPointF(_ARC, _ARC))
        span = (line.angle() - self.baseline) % 180
        painter.setPen(screen_pen(MARK, 1))
        painter.drawLine(foot - arm, foot + arm)
        painter.drawArc(circle, round(self.baseline * _SIXTEENTHS), round(span * _SIXTEENTHS))

    @property
    def _sets_baseline(self) -> bool:
        return bool(self.modifiers & Qt.KeyboardModifier.ShiftModifier)


def _slope(line: QLineF) -> float:
    """Degrees above the horizontal, whichever way the line was drawn."""
    return (line.angle() + 90) % 180 - 90
