"""Handwriting as large as a projector allows."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QBoxLayout, QLabel, QSizePolicy, QVBoxLayout, QWidget

from samehand.ink.values import Box, Ink, Line
from samehand_app.presentation.colours import ON_PAPER
from samehand_app.window.pages.overlays import Outlines, Overlay
from samehand_app.window.pages.page_view import PageView
from samehand_app.window.pages.picture import Picture, picture_of
from samehand_app.window.widgets import theme

Pictures = tuple[Picture, Picture]
_LINES_IN_VIEW = 1.25
_PLAIN_LINE = 17
"""The pixels of a line of text in the examiner's window, for which outlines have their width."""


def pictures_of(questioned: Ink, known: Ink) -> Pictures:
    """For the worker."""
    return picture_of(questioned.picture()), picture_of(known.picture())


class Paper(PageView):
    """White to its edges, since a page that is cut to its writing has no edge worth showing."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setMinimumSize(60, 40)

    def paint_picture(self, painter: QPainter, picture: Picture) -> None:
        painter.fillRect(self.to_screen().inverted()[0].mapRect(QRectF(self.rect())), ON_PAPER.panel)
        super().paint_picture(painter, picture)

    def show_picture(self, picture: Picture | None) -> None:
        self.set_picture(picture)
        self.fit()


class Sheet(Paper):
    """A page across the whole width of the view. Of a tall one, the part from `top` down shows."""

    def fit(self, zoom: float | None = None) -> None:
        if self.picture:
            page = self.picture.rect
            zoom = self.width() / page.width()
            half = self.height() / zoom / 2
            self.place(
                QPointF(page.center().x(), max(min(self.top + half, page.height() - half), half)), zoom
            )
        self.fitted = True

    def on_page(self, point: QPointF) -> QPointF:
        """A short page hangs from the top, so the view's centre may lie below it."""
        inside = super().on_page(point)
        return QPointF(inside.x(), max(inside.y(), min(point.y(), self.height() / self.zoom / 2)))

    def bring_into_view(self, box: Box) -> None:
        if self.fitted:
            self.top = round(box.y + box.height / 2 - self.height() / self.zoom / 2)
            self.fit()


class CloseUp(Paper):
    """The start of a line, filling the view until the user moves it."""

    _box: Box | None = None

    def show_line(self, picture: Picture, box: Box) -> None:
        self._box = box
        self.show_picture(picture)

    def fit(self, zoom: float | None = None) -> None:
        super().fit(zoom)
        if box := self._box:
            close = self.height() / (_LINES_IN_VIEW * box.height)
            left = box.x - box.height / 4
            self.place(QPointF(left + self.width() / close / 2, box.y + box.height / 2), close)
            self.fitted = True


class TwoPages(QWidget):
    """Two views of writing, each under its heading."""

    def __init__(self, direction: Qt.Orientation, names: tuple[str, str] = ("Questioned", "Known")) -> None:
        super().__init__()
        self._names = names
        self.views = Sheet(f"{names[0]} page"), Sheet(f"{names[1]} page")
        self.headings = heading(names[0]), heading(names[1])
        beside = direction == Qt.Orientation.Horizontal
        layout = QBoxLayout(
            QBoxLayout.Direction.LeftToRight if beside else QBoxLayout.Direction.TopToBottom, self
        )
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(14 if beside else 6)
        for each, view in zip(self.headings, self.views, strict=True):
            layout.addWidget(headed(each, view), 1)

    def set_pictures(self, pictures: Pictures | tuple[None, None]) -> None:
        for view, picture, each, name in zip(self.views, pictures, self.headings, self._names, strict=True):
            view.top = 0
            view.show_picture(picture)
            each.setText(name)

    def set_amounts(self, questioned: Ink, known: Ink, writers: tuple[str, str] = ("", "")) -> None:
        for each, name, ink, writer in zip(
            self.headings, self._names, (questioned, known), writers, strict=True
        ):
            each.setText(
                f"{name}: about {ink.characters.count:.0f} characters" + f", by {writer}" * bool(writer)
            )


def heading(text: str = "") -> QLabel:
    """Its length never moves what is around it."""
    label = theme.label(text, "heading", wrap=False)
    label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return label


def headed(title: QWidget, view: QWidget, *below: QWidget) -> QWidget:
    holder = QWidget()
    layout = QVBoxLayout(holder)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(4)
    for part in title, view, *below:
        layout.addWidget(part, int(part is view))
    return holder


def longest_line(lines: Sequence[Line]) -> Line:
    return max(lines, key=lambda line: line.area)


def set_marks(view: PageView, marks: dict[str, Overlay]) -> None:
    """Replaces all overlays; later ones are drawn over earlier ones."""
    view.overlays.clear()
    scale = view.fontMetrics().height() / _PLAIN_LINE * view.screen().devicePixelRatio()
    for level, (name, overlay) in enumerate(marks.items()):
        if isinstance(overlay, Outlines):
            overlay = replace(overlay, width=overlay.width * scale)
        view.set_overlay(name, overlay, level)
    view.update()
