"""The tool that picks the letters whose like forms are looked for."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from samehand.ink.values import Box
from samehand_app.presentation.colours import ON_PAPER
from samehand_app.window.pages.overlays import Outlines
from samehand_app.window.pages.tools.base import DragTool


class LikeFormsTool(DragTool):
    def clicked(self, point: QPointF) -> None:
        self._ask((point.x(), point.y()))

    def dragged(self) -> None:
        self._ask(self._box())

    def draw(self, painter: QPainter) -> None:
        if len(self.path) > 1:
            Outlines([self._box()], ON_PAPER.text, 1.5, fill=0.1, dashed=True).paint(painter)

    def _box(self) -> Box:
        return Box.of_points(np.array([(point.x(), point.y()) for point in (self.path[0], self.path[-1])]))

    def _ask(self, place: Box | tuple[float, float]) -> None:
        self.corrections.bench.forms_wanted.emit(self.corrections.page, place)
