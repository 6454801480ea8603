"""A plot with its heading and key, which saves as PNG or PDF with its numbers as CSV."""

import html
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QPoint, QRect, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QImageWriter, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton, QVBoxLayout, QWidget

from samehand.errors import InputError
from samehand.outputs import Output
from samehand_app.presentation.colours import Colours
from samehand_app.report.kinds import CLASSROOM_MAKER, CLASSROOM_PLOT
from samehand_app.report.tables import write_csv
from samehand_app.window import dialogs
from samehand_app.window.classroom.board import Board
from samehand_app.window.classroom.plots import Projected
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import row

Key = Sequence[tuple[str, str, str]]
"""A sign, its colour and its meaning, for each thing in a plot."""
_MARGIN = 16
_PNG_WIDTH = 2000
_WRAPPED = Qt.TextFlag.TextWordWrap


class Figure(QWidget):
    saved = Signal(str)
    refused = Signal(str)

    def __init__(self, board: Board, plot: Projected, key: Callable[[Colours], Key] | None = None) -> None:
        super().__init__()
        self.plot, self._board, self._key = plot, board, key
        self.originals: Callable[[Path], bool] = lambda path: False
        """Whether a path is one of the scans in use, or would pass for one."""
        self.heading, self.key = theme.label(plot.accessibleName(), "heading"), theme.label(style="muted")
        self.key.setTextFormat(Qt.TextFormat.RichText)
        self.button = QToolButton()
        self.button.setText("Save ▾")
        self.button.setAccessibleName(f"Save the plot: {plot.accessibleName()}")
        self.button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        menu = QMenu(self.button)
        for kind in "PNG", "PDF":
            menu.addAction(f"As {kind}, with its numbers as CSV…", partial(self._choose, kind))
        self.button.setMenu(menu)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(2)
        layout.addLayout(row(self.heading, self.button, grow=self.heading))
        plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        layout.addWidget(plot, 1)
        layout.addWidget(self.key)
        theme.on_change(self.redraw_key)

    def redraw_key(self) -> None:
        entries = self._key(theme.colours()) if self._key else ()
        texts = (
            f'<span style="color: {colour}">{sign}</span>&nbsp;' + html.escape(meaning).replace(" ", "&nbsp;")
            for sign, colour, meaning in entries
        )
        self.key.setText(" &nbsp; ".join(texts))
        self.key.setVisible(bool(entries))

    def save(self, path: Path) -> None:
        """The numbers go beside the picture, under a name that no file has yet."""
        names = (path.with_name(f"{path.stem}{f' ({number})' * (number > 1)}.csv") for number in count(1))
        numbers, source = self.plot.numbers(), self._board.source
        try:
            if path.suffix.lower() not in (".png", ".pdf"):
                raise InputError(f"{path}: a plot is saved as .png or .pdf")
            if self.originals(path):
                raise InputError(
                    f"{path}: lies among the scans in use, which are never changed; choose another place"
                )
            if not numbers.rows:
                raise InputError("The plot is still empty")
            Output(path, CLASSROOM_PLOT).write(self._pdf() if path.suffix.lower() == ".pdf" else self._png())
            table = next(name for name in names if not name.exists())
            write_csv(table, [*numbers.header, "source"], ([*each, source] for each in numbers.rows))
        except InputError as error:
            self.refused.emit(str(error))
        else:
            self.saved.emit(f"Wrote {path} and {table.name}")

    def _choose(self, kind: str) -> None:
        name = f"{self.plot.accessibleName().lower()}.{kind.lower()}"
        dialogs.choose_new_file(self, "Save the plot", kind, name, self.save)

    def _note(self) -> tuple[QRect, str]:
        text = f"SameHand classroom, for teaching only. {self._board.source}"
        room = QRect(_MARGIN, self.height() + 2 * _MARGIN, self.width(), 0)
        return room.united(self.fontMetrics().boundingRect(room, _WRAPPED, text)), text

    def _sheet(self) -> QSize:
        return QSize(self.width() + 2 * _MARGIN, self._note()[0].bottom() + _MARGIN)

    def _png(self) -> bytes:
        ratio = max(1, round(_PNG_WIDTH / self.width()))
        image, buffer = QImage(self._sheet() * ratio, QImage.Format.Format_RGB32), QBuffer()
        image.setDevicePixelRatio(ratio)
        image.setText("Software", CLASSROOM_MAKER)
        self._paint(image)
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        QImageWriter(buffer, b"png").write(image)
        return bytes(buffer.data().data())

    def _pdf(self) -> bytes:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setTitle(self.heading.text())
        writer.setCreator(CLASSROOM_MAKER)
        writer.setResolution(self.logicalDpiY())
        writer.setPageSize(QPageSize(QSizeF(self._sheet()) / self.logicalDpiY(), QPageSize.Unit.Inch))
        writer.setPageMargins(QMarginsF())
        self._paint(writer)
        return bytes(buffer.data().data())

    def _redraw_for(self, ratio: float | None) -> None:
        self.plot.saved_ratio = ratio
        self.plot.redraw()

    def _paint(self, device: QPaintDevice) -> None:
        with QPainter(device) as painter:
            painter.fillRect(QRect(QPoint(), self._sheet()), QColor(theme.colours().window))
            for part in self.heading, self.key:
                if not part.isHidden():
                    part.render(
                        painter,
                        part.pos() + QPoint(_MARGIN, _MARGIN),
                        renderFlags=QWidget.RenderFlag.DrawChildren,
                    )
            self._redraw_for(device.devicePixelRatioF())
            place = QRectF(self.plot.geometry().translated(_MARGIN, _MARGIN))
            self.plot.render(painter, place, self.plot.viewport().rect())
            self._redraw_for(None)
            painter.setFont(self.font())
            painter.setPen(QColor(theme.colours().muted))
            room, text = self._note()
            painter.drawText(room, _WRAPPED, text)
