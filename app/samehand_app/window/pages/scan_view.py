"""A view of a case's page for looking closely: in the scan's own pixels, adjusted, and with its scale."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter, QPaintEvent

from samehand.cases.clips import adjusted
from samehand.cases.observations import UNADJUSTED
from samehand_app.presentation.painting import image_of
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.pages.close_up import CloseUp
from samehand_app.window.pages.page_view import PageView
from samehand_app.window.pages.picture import Picture
from samehand_app.window.pages.scale_bar import paint_scale_bar, readout


class ScanView(PageView):
    def __init__(self, name: str, viewer: Worker) -> None:
        super().__init__(name)
        self.close_up, self.adjustments = CloseUp(self, viewer), UNADJUSTED
        self.close_up.changed.connect(self.update)

    @property
    def readout(self) -> str:
        return readout(self.close_up, self.zoom, self.devicePixelRatioF())

    def paint_picture(self, painter: QPainter, picture: Picture) -> None:
        """Adjusting what is in view, and not the page, is quick enough to follow a slider."""
        if self.adjustments == UNADJUSTED:
            self.close_up.paint_page(painter, picture)
            return
        ratio = self.devicePixelRatioF()
        seen = QImage(self.size() * ratio, QImage.Format.Format_RGB32)
        seen.setDevicePixelRatio(ratio)
        with QPainter(seen) as onto:
            onto.setRenderHints(painter.renderHints())
            onto.setTransform(painter.transform())
            self.close_up.paint_page(onto, picture)
        seen = seen.convertToFormat(QImage.Format.Format_RGB888)
        shape, strides = (seen.height(), seen.width(), 3), (seen.bytesPerLine(), 3, 1)
        pixels = adjusted(np.ndarray(shape, np.uint8, seen.constBits(), 0, strides), self.adjustments)
        painter.save()
        painter.setClipRect(picture.rect)
        painter.resetTransform()
        painter.drawImage(QRectF(self.rect()), image_of(pixels))
        painter.restore()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.picture and self.readout:
            with QPainter(self) as painter:
                paint_scale_bar(painter, QRectF(self.rect()), self.zoom, self.readout, self.adjustments)
