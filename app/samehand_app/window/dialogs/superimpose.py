"""One page laid over another, to blend, flicker and align."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QLineF, QPointF, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QDoubleSpinBox, QSlider, QVBoxLayout, QWidget

from samehand.cases.alignment import Alignment, aligned
from samehand.cases.case import Case
from samehand.cases.items import CasePage
from samehand.ink.values import Box
from samehand.progress import Progress
from samehand_app.presentation.colours import LOWER, UPPER
from samehand_app.presentation.observation_words import page_name
from samehand_app.presentation.painting import corners_of
from samehand_app.window import dialogs
from samehand_app.window.controllers.results import Results
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.pages.drawn_page import DrawnPage, drawn_page
from samehand_app.window.pages.page_view import ARROWS, PageView, Tool
from samehand_app.window.pages.stacked_view import StackedView
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import row

MODES = "Two colours", "Blend", "Flicker"
_FLICKER_MS = 450
"""Under three flashes a second, which is the limit for people with photosensitive epilepsy."""
_HINT = "Drag to move the upper page, or with Shift to turn it. Arrows nudge it. The right button pans."
_ALIGNED = "This is the best fit for the writing in view. Any two writings have one, so judge it by eye."
_TOPIC = "superimpose"
T = TypeVar("T")


class _Mover(Tool):
    cursor = Qt.CursorShape.SizeAllCursor

    def __init__(self, window: "SuperimposeWindow") -> None:
        self._window, self._last, self._turns = window, QPointF(), False

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        self._last, self._turns = point, bool(modifiers & Qt.KeyboardModifier.ShiftModifier)
        return True

    def move(self, point: QPointF, dragging: bool) -> None:
        if dragging and self._turns:
            centre, turn = self._window.view.centre, self._window.turn
            swept = QLineF(centre, point).angleTo(QLineF(centre, self._last))
            turn.setValue((turn.value() + swept + 180) % 360 - 180)
        elif dragging:
            self._window.shift(point - self._last)
        self._last = point

    def key(self, event: QKeyEvent) -> bool:
        if event.key() in ARROWS:
            self._window.shift(ARROWS[event.key()] / self._window.view.zoom)
        return event.key() in ARROWS


class SuperimposeWindow(QDialog):
    def __init__(
        self, parent: QWidget, results: Results, viewer: Worker, views: list[tuple[CasePage, PageView]]
    ) -> None:
        """It starts with the first two pages of `views`, as they are looked at there."""
        super().__init__(parent)
        self._results, self._case = results, results.state.case
        self.setWindowTitle("One over another")
        self.view = StackedView(viewer)
        self.view.set_tool(_Mover(self))
        self._start: tuple[QPointF, float] | None = views[0][1].centre, views[0][1].zoom
        self.view.alignment = Alignment(*(views[0][1].centre - views[-1][1].centre).toTuple())
        self.lower_page, self.upper_page = (_pages(self._case, page) for page, _ in (views[0], views[-1]))
        self.mode, self.blend = QComboBox(), QSlider(Qt.Orientation.Horizontal)
        self.blend.setRange(0, 100)
        self.blend.setValue(50)
        self.mode.addItems(MODES)
        self.turn = QDoubleSpinBox(minimum=-180, maximum=180, decimals=1, singleStep=0.5, suffix="°")
        self.scale = QDoubleSpinBox(minimum=25, maximum=400, decimals=1, value=100, suffix=" %")
        self.resizes, self.status = QCheckBox("Size too"), theme.label(_HINT, "muted")
        self.resizes.setToolTip("Let the automatic alignment change the upper page's size")
        self.automatic = dialogs.button("Align automatically", self._align, primary=True)
        self.keep = dialogs.button("Keep", self._keep)
        self.keep.setToolTip("Keep what is in view, in two colours, among the marks and for the report")
        self._flicker = QTimer(self, interval=_FLICKER_MS)
        self._keys = theme.swatch(LOWER), theme.swatch(UPPER)
        self._lay_out()
        self.resize(self.screen().availableSize().boundedTo(parent.size()) * 0.9)
        self._flicker.timeout.connect(lambda: self._show(0.0 if self.view.opacity else 1.0))
        for changed in self.mode.currentIndexChanged, self.blend.valueChanged:
            changed.connect(self._restyle)
        for box in self.turn, self.scale:
            box.valueChanged.connect(self._reshape)
        for pages in self.lower_page, self.upper_page:
            pages.activated.connect(self._read)
        results.state.opened.connect(self.close)
        results.state.told.connect(self.status.setText)
        results.state.refused.connect(self.status.setText)
        self.finished.connect(self._stop)
        self._read()

    def shift(self, by: QPointF) -> None:
        now = self.view.alignment
        self._place(now._replace(x=now.x + by.x(), y=now.y + by.y()))

    def _lay_out(self) -> None:
        names = "Lower page", "Upper page", "How they show", "Blend", "Turn", "Size"
        for part, name in zip(
            (self.lower_page, self.upper_page, self.mode, self.blend, self.turn, self.scale),
            names,
            strict=True,
        ):
            part.setAccessibleName(name)
        self.blend.setMinimumWidth(120)
        layout, close = QVBoxLayout(self), dialogs.button("Close", self.close)
        layout.addLayout(
            row(
                self._keys[0],
                "Lower",
                self.lower_page,
                self._keys[1],
                "Upper",
                self.upper_page,
                None,
                self.mode,
                self.blend,
            )
        )
        layout.addWidget(self.view, 1)
        tools = "Turn", self.turn, "Size", self.scale, self.resizes, self.automatic, self.keep, close
        layout.addLayout(row(self.status, *tools, grow=self.status))
        self.view.setFocus()

    def _stop(self) -> None:
        self._flicker.stop()
        self._results.worker.cancel(_TOPIC)
        for close_up in self.view.close_up, self.view.upper:
            close_up.set_page(None)

    def _read(self) -> None:
        pages, reader = (
            [self._case.pages[box.currentIndex()] for box in (self.lower_page, self.upper_page)],
            self._results.reader,
        )
        self._submit(lambda _: [drawn_page(page, reader) for page in pages], self._drawn)

    def _drawn(self, pages: list[DrawnPage]) -> None:
        self.view.set_picture(pages[0].picture)
        self.view.close_up.set_page(pages[0])
        self.view.upper.set_page(pages[1])
        if self._start:
            self.view.place(*self._start)
            self._start = None

    def _restyle(self) -> None:
        mode = self.mode.currentText()
        self.view.coloured = mode == "Two colours"
        self.blend.setEnabled(mode != "Flicker")
        for key in self._keys:
            key.setVisible(self.view.coloured)
        self._flicker.start() if mode == "Flicker" else self._flicker.stop()
        self._show(1.0 if mode == "Flicker" else self.blend.value() / 100)

    def _show(self, opacity: float) -> None:
        self.view.opacity = opacity
        self.view.update()

    def _reshape(self) -> None:
        centre = self.view.centre.x(), self.view.centre.y()
        self._place(self.view.alignment.about(centre, self.turn.value(), self.scale.value() / 100))

    def _place(self, alignment: Alignment, words: str = _HINT) -> None:
        self.view.alignment = alignment
        for box, value in (self.turn, alignment.turn), (self.scale, 100 * alignment.size):
            if abs(box.value() - value) > 0.01:
                with QSignalBlocker(box):
                    box.setValue(value)
        self.status.setText(words)
        self.view.update()

    def _align(self) -> None:
        lower, upper = self.view.close_up.drawn, self.view.upper.drawn
        if lower and upper:
            part = self.view.in_view.toRect()
            box = Box(part.x(), part.y(), part.width(), part.height())
            job = partial(aligned, lower.reading.ink, box, upper.reading.ink, self.resizes.isChecked())
            self.status.setText("Aligning…")
            self._submit(job, partial(self._place, words=_ALIGNED))

    def _keep(self) -> None:
        lower, upper = self.view.close_up.drawn, self.view.upper.drawn
        if not (lower and upper):
            return
        corners = corners_of(self.view.in_view)
        above = [self.view.placed.inverted()[0].map(corner) for corner in corners]
        self._results.bench.superimpose((lower, corners), (upper, above))

    def _submit(self, job: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        self._results.worker.submit(_TOPIC, job, done, self.status.setText)


def _pages(case: Case, chosen: CasePage) -> QComboBox:
    box = QComboBox(minimumContentsLength=22)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.addItems([page_name(case, page.id) for page in case.pages])
    box.setCurrentIndex(case.pages.index(chosen))
    return box
