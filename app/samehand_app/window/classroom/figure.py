"""A plot with its heading and key, which saves on white as PNG or PDF, with its numbers as CSV."""

import html
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF, Qt, Signal
from PySide6.QtGui import QFont, QImage, QImageWriter, QPainter, QTextDocument
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton, QVBoxLayout, QWidget

from samehand.errors import InputError
from samehand.outputs import Output
from samehand_app.presentation.colours import Colours
from samehand_app.report.classroom import FOR_TEACHING, Exhibit, handout_pdf
from samehand_app.report.kinds import CLASSROOM_MAKER, CLASSROOM_PLOT
from samehand_app.report.lab import read_lab
from samehand_app.report.tables import write_csv
from samehand_app.window import dialogs
from samehand_app.window.classroom.board import Board
from samehand_app.window.classroom.plots import ON_WHITE, Projected
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import row

Key = Sequence[tuple[str, str, str]]
"""A sign, its colour and its meaning, for each thing in a plot."""
_MARGIN = 16
_SAVED_TYPE, _USUAL_TYPE = 45, 15
"""The type's pixels in a saved picture, and in a window of 1366 x 768."""


class Figure(QWidget):
    refused = Signal(str)

    def __init__(self, board: Board, plot: Projected, key: Callable[[Colours], Key] | None = None) -> None:
        super().__init__()
        self.plot, self._board, self._key = plot, board, key
        self.own_source = ""
        """Where it is not that of the rest of the view."""
        self.check_place: Callable[[Path], None] = lambda path: None
        """Refuses a path that is one of the scans in use, or would pass for one."""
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

    @property
    def source(self) -> str:
        return self.own_source or self._board.source

    @property
    def has_figures(self) -> bool:
        return self._board.is_complete and bool(self.plot.numbers().rows)

    def redraw_key(self) -> None:
        self.key.setText(self._key_in(theme.colours()))
        self.key.setVisible(bool(self.key.text()))

    def share_key(self, figures: Sequence["Figure"]) -> QWidget:
        """One key for a row of figures, to be placed under them all. Each is still saved with its own."""
        for figure in figures:
            figure.key.hide()
            figure.key = self.key
        self.redraw_key()
        return self.key

    def exhibit(self) -> Exhibit:
        image = self._on_white("", self._key_in(ON_WHITE))
        image.setDevicePixelRatio(_SAVED_TYPE / _USUAL_TYPE)
        return Exhibit(self._board.title, self.heading.text(), image, self.source)

    def save(self, path: Path) -> None:
        """The numbers go beside the picture, under a name that no file has yet."""
        names = (path.with_name(f"{path.stem}{f' ({number})' * (number > 1)}.csv") for number in count(1))
        numbers, source, suffix = self.plot.numbers(), self.source, path.suffix.lower()
        try:
            if suffix not in (".png", ".pdf"):
                raise InputError(f"{path}: a plot is saved as .png or .pdf")
            self.check_place(path)
            if not self.has_figures:
                raise InputError("The plot is not yet complete")
            data = handout_pdf([self.exhibit()], read_lab().paper) if suffix == ".pdf" else self._png()
            Output(path, CLASSROOM_PLOT).write(data)
            table = next(name for name in names if not name.exists())
            write_csv(table, [*numbers.header, "source"], ([*each, source] for each in numbers.rows))
        except InputError as error:
            self.refused.emit(str(error))
        else:
            self._board.told.emit(f"Wrote {path} and {table.name}")

    def _choose(self, kind: str) -> None:
        name = "".join(each for each in self.plot.accessibleName().lower() if each.isalnum() or each in " -")
        dialogs.choose_new_file(self, "Save the plot", kind, f"{name}.{kind.lower()}", self.save)

    def _key_in(self, colours: Colours) -> str:
        return " &nbsp; ".join(
            f'<span style="color: {colour}">{sign}</span>&nbsp;' + html.escape(meaning).replace(" ", "&nbsp;")
            for sign, colour, meaning in (self._key(colours) if self._key else ())
        )

    def _png(self) -> bytes:
        note = html.escape(f"{FOR_TEACHING}. {self.source}")
        below = f"{self._key_in(ON_WHITE)}<p><small>{note}</small></p>"
        image, buffer = (
            self._on_white(f"<b>{html.escape(self.heading.text())}</b>", below, _MARGIN),
            QBuffer(),
        )
        image.setText("Software", CLASSROOM_MAKER)
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        QImageWriter(buffer, b"png").write(image)
        return bytes(buffer.data().data())

    def _on_white(self, above: str, below: str, margin: int = 0) -> QImage:
        """The plot between two pieces of rich text."""
        ratio = _SAVED_TYPE / self.fontInfo().pixelSize()
        first, last = (self._text(each) for each in (above, below))
        place = QRectF(0, first.size().height() * bool(above), self.plot.width(), self.plot.height())
        sheet = place.adjusted(
            -margin, -place.top() - margin, margin, last.size().height() * bool(below) + margin
        )
        image = QImage((sheet.size() * ratio).toSize(), QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(ratio)
        image.fill(ON_WHITE.window)
        with QPainter(image) as painter:
            painter.translate(margin, margin)
            first.drawContents(painter)
            self.plot.paint_on_white(painter, place, ratio)
            painter.translate(0, place.bottom())
            last.drawContents(painter)
        return image

    def _text(self, markup: str) -> QTextDocument:
        document, font = QTextDocument(), self.font()
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        document.setDefaultFont(font)
        document.setHtml(f'<div style="color: {ON_WHITE.muted}">{markup}</div>')
        document.setTextWidth(self.plot.width())
        return document
