"""What the classroom's views share: the lesson, the worker, and working only while in view."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from PySide6.QtCore import QPointF, Signal
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QSpinBox, QVBoxLayout, QWidget

from samehand.classroom.lesson import Lesson
from samehand.ink.values import Box, Ink, Line
from samehand.progress import Progress
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.pages.overlays import Outlines, Overlay
from samehand_app.window.pages.page_view import PageView
from samehand_app.window.pages.picture import Picture, picture_of
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import column

T = TypeVar("T")
Pictures = tuple[Picture, Picture]
_LINES_IN_VIEW = 1.25
_PLAIN_LINE = 17
"""The pixels of a line of text in the examiner's window, for which outlines have their width."""


@dataclass(frozen=True, eq=False)
class Stage:
    """A lesson, with its two pages ready to be painted."""

    lesson: Lesson
    pictures: Pictures


def pictures_of(questioned: Ink, known: Ink) -> Pictures:
    """For the worker."""
    return picture_of(questioned.picture()), picture_of(known.picture())


class Board(QWidget):
    """One view. `begin` is called once for each lesson, when the view is first seen with it."""

    source_changed = Signal()
    uses_pages = uses_method = True

    def __init__(self, worker: Worker, title: str) -> None:
        super().__init__()
        self.worker, self.title = worker, title
        self.stage: Stage | None = None
        self._begun = self._unfinished = False
        self.body = QVBoxLayout(self)
        self.body.setContentsMargins(14, 10, 14, 6)
        self.body.setSpacing(10)

    @property
    def source(self) -> str:
        """What the view's figures come from. Every saved plot carries it."""
        if not self.stage:
            return ""
        lesson = self.stage.lesson
        method = f"Method {lesson.method}. " if self.uses_method else ""
        return f"{lesson.source} {method}Seed {lesson.seed}."

    def set_stage(self, stage: Stage) -> None:
        before, self.stage = self.stage, stage
        if (
            before
            and not self.uses_method
            and replace(before.lesson, method=stage.lesson.method) == stage.lesson
        ):
            return
        self._begun = False
        self.worker.cancel(self.title)
        self._begin_if_seen()

    def begin(self, stage: Stage) -> None:
        raise NotImplementedError

    def run(self, job: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        """Supersedes this view's earlier job."""

        def finish(result: T) -> None:
            self._unfinished = False
            done(result)

        self._unfinished = True
        self.worker.submit(self.title, job, finish)

    def showEvent(self, event: QShowEvent) -> None:
        self._begin_if_seen()

    def hideEvent(self, event: QHideEvent) -> None:
        """Work that is cut short here, or was cancelled, begins again when the view comes back."""
        if self._unfinished:
            self.worker.cancel(self.title)
            self._begun = False

    def _begin_if_seen(self) -> None:
        if self.stage and not self._begun and self.isVisible():
            self._begun = True
            self.begin(self.stage)


class TwoPages(QWidget):
    """The questioned and the known page, side by side or one above the other, whichever shows them larger."""

    def __init__(self) -> None:
        super().__init__()
        self.views = PageView("Questioned page"), PageView("Known page")
        self.headings = theme.label(style="heading", wrap=False), theme.label(style="heading", wrap=False)
        self._layout = QBoxLayout(QBoxLayout.Direction.TopToBottom, self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        for heading, view in zip(self.headings, self.views, strict=True):
            holder = column(heading)
            layout = holder.layout()
            assert isinstance(layout, QVBoxLayout)
            layout.addWidget(view, 1)
            self._layout.addWidget(holder, 1)

    def set_pictures(self, pictures: Pictures | tuple[None, None]) -> None:
        for view, picture in zip(self.views, pictures, strict=True):
            view.set_picture(picture)
            view.fit()
        self._arrange()

    def set_amounts(self, questioned: Ink, known: Ink) -> None:
        for heading, name, ink in zip(
            self.headings, ("Questioned", "Known"), (questioned, known), strict=True
        ):
            heading.setText(f"{name}: about {ink.characters.count:.0f} characters")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        if picture := self.views[0].picture:
            across, down = self.width() / picture.rect.width(), self.height() / picture.rect.height()
            beside = min(across / 2, down) > min(across, down / 2)
            self._layout.setDirection(
                QBoxLayout.Direction.LeftToRight if beside else QBoxLayout.Direction.TopToBottom
            )


class CloseUp(PageView):
    """The start of a page's longest line, filling the view until the user moves it."""

    _box: Box | None = None

    def show_lines(self, picture: Picture, lines: Sequence[Line]) -> None:
        self._box = longest_line(lines).box if lines else None
        self.set_picture(picture)
        self.fit()

    def fit(self, zoom: float | None = None) -> None:
        super().fit(zoom)
        if box := self._box:
            close = self.height() / (_LINES_IN_VIEW * box.height)
            left = box.x - box.height / 4
            self.place(QPointF(left + self.width() / close / 2, box.y + box.height / 2), close)
            self.fitted = True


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


def number_box(name: str, least: int, most: int, value: int) -> QSpinBox:
    """It reports a typed number once it is complete."""
    box = QSpinBox(minimum=least, maximum=most, value=value)
    box.setAccessibleName(name)
    box.setKeyboardTracking(False)
    return box
