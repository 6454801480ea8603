"""The slider: the pages, the gauge and the decision follow the amount of text."""

import math
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QSlider, QVBoxLayout, QWidget

from samehand.classroom.amounts import Span, Step, gauge_span, step
from samehand.classroom.lesson import FEWEST_CHARACTERS, Lesson
from samehand.evidence.finding import Finding
from samehand.progress import Progress
from samehand_app.presentation import wording
from samehand_app.presentation.colours import Colours
from samehand_app.window import dialogs
from samehand_app.window.classroom.board import Board, Stage, TwoPages, number_box, set_marks
from samehand_app.window.classroom.figure import Figure, Key
from samehand_app.window.classroom.plots import Numbers, Projected
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.pages.ink_overlays import wipe_overlays
from samehand_app.window.pages.overlays import Overlay
from samehand_app.window.panels.curve import CurvePlot
from samehand_app.window.panels.gauge import GaugePlot
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import columns, row

_POSITIONS = 100
"""The slider's steps, which are even in the logarithm: the first characters matter most."""
_FRAME_MS = 110
_Marks = dict[str, Overlay]


class Gauge(Projected, GaugePlot):
    def numbers(self) -> Numbers:
        header = "characters", "this_distance", "threshold", "distance", "same_density", "different_density"
        if not (finding := self.finding) or not (gauge := finding.gauge):
            return Numbers(header, [])
        this = finding.questioned.characters, finding.distance, finding.threshold
        points = zip(gauge.distances, gauge.same_density, gauge.different_density, strict=True)
        return Numbers(header, [(*this, *point) for point in points])


class Curve(Projected, CurvePlot):
    def numbers(self) -> Numbers:
        points = self.finding.curve if self.finding else ()
        return Numbers(
            ("characters", "equal_error"), [(point.characters, point.equal_error) for point in points]
        )


class SliderBoard(Board):
    def __init__(self, worker: Worker) -> None:
        super().__init__(worker, "Amount of text")
        self.step: Step | None = None
        self._span: Span | None = None
        self.pages, self.gauge, self.curve = TwoPages(), Gauge(), Curve()
        self.headline, self.figures = theme.label(style="title", wrap=False), theme.label()
        self.figures.setAlignment(Qt.AlignmentFlag.AlignTop)
        # Their text changes with every step, and must not move the plots.
        self.figures.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(_POSITIONS)
        self.slider.setAccessibleName("Questioned characters")
        self.characters = number_box("Questioned characters", *[FEWEST_CHARACTERS] * 3)
        self.equal = QCheckBox("Wipe the known page too")
        self.play = dialogs.button("Play", self._toggle_play, primary=True)
        self._timer = QTimer(self, interval=_FRAME_MS)

        side = QWidget()
        finding = QVBoxLayout(side)
        finding.setContentsMargins(0, 0, 0, 0)
        finding.addWidget(self.headline)
        finding.addWidget(self.figures, 2)
        finding.addWidget(Figure(self, self.gauge, _gauge_key), 9)
        finding.addWidget(Figure(self, self.curve), 7)
        self.body.addLayout(columns(self.pages, side), 1)
        self.body.addLayout(
            row(self.play, self.slider, self.characters, "characters", self.equal, grow=self.slider)
        )
        self.slider.valueChanged.connect(self._slid)
        self.slider.sliderPressed.connect(self._stop)
        self.characters.valueChanged.connect(self._typed)
        self.equal.toggled.connect(self._measure)
        self._timer.timeout.connect(self._next_frame)

    def begin(self, stage: Stage) -> None:
        whole = self.characters.value() >= self.characters.maximum()
        with QSignalBlocker(self.characters):
            self.characters.setMaximum(stage.lesson.characters)
            if whole:
                self.characters.setValue(stage.lesson.characters)
        self._place_slider()
        self.pages.set_pictures(stage.pictures)
        for view in self.pages.views:
            set_marks(view, {})
        self.headline.setText("Measuring…")
        self.figures.clear()
        for plot in self.gauge, self.curve:
            plot.set_finding(None)
        self._measure()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop()
        super().hideEvent(event)

    def _measure(self) -> None:
        if self.stage:
            lesson, equal = self.stage.lesson, self.equal.isChecked()
            self.run(lambda _: gauge_span(lesson, equal), self._measured)

    def _measured(self, span: Span | None) -> None:
        self._span = span
        self._ask()

    def _octaves(self) -> float:
        return math.log2(self.characters.maximum() / FEWEST_CHARACTERS)

    def _place_slider(self) -> None:
        with QSignalBlocker(self.slider):
            along = math.log2(self.characters.value() / FEWEST_CHARACTERS) / (self._octaves() or 1)
            self.slider.setValue(round(_POSITIONS * along))

    def _slid(self, position: int) -> None:
        with QSignalBlocker(self.characters):
            self.characters.setValue(
                round(FEWEST_CHARACTERS * 2 ** (self._octaves() * position / _POSITIONS))
            )
        self._ask()

    def _typed(self) -> None:
        self._place_slider()
        self._ask()

    def _ask(self) -> None:
        """A step under way is not superseded, or a steady drag would show none; the next follows it."""
        if self.stage and self.title not in self.worker.topics:
            characters = self.characters.value()
            job = partial(_step, self.stage.lesson, characters, self.equal.isChecked(), self._span)
            self.run(job, partial(self._show, characters))

    def _show(self, characters: int, result: tuple[Step, list[_Marks]]) -> None:
        self.step, marks = result
        finding = self.step.finding
        for view, each in zip(self.pages.views, marks, strict=True):
            set_marks(view, each)
        self.pages.set_amounts(self.step.questioned, self.step.known)
        self.headline.setText(wording.headline(finding))
        self.figures.setText(_in_figures(finding))
        self.gauge.set_finding(finding)
        self.curve.set_finding(finding)
        if characters != self.characters.value():
            self._ask()

    def _toggle_play(self) -> None:
        if self._timer.isActive():
            self._stop()
            return
        if self.slider.value() == _POSITIONS:
            self.slider.setValue(0)
        self.play.setText("Pause")
        self._timer.start()

    def _stop(self) -> None:
        self._timer.stop()
        self.play.setText("Play")

    def _next_frame(self) -> None:
        self.slider.setValue(self.slider.value() + 1)
        if self.slider.value() == _POSITIONS:
            self._stop()


def _step(
    lesson: Lesson, characters: int, equal: bool, span: Span | None, progress: Progress
) -> tuple[Step, list[_Marks]]:
    taken = step(lesson, characters, equal, span)
    return taken, [
        wipe_overlays(lesson.questioned, taken.questioned),
        wipe_overlays(lesson.known, taken.known),
    ]


def _in_figures(finding: Finding) -> str:
    if finding.log10_lr is None:
        return " ".join(finding.reasons[:1])
    return (
        f"Likelihood ratio {wording.ratio_of(finding)}  ·  distance {wording.figure(finding.distance)}"
        f"  ·  threshold {wording.figure(finding.threshold)}"
    )


def _gauge_key(colours: Colours) -> Key:
    return ("┆", colours.text, "threshold"), ("■", colours.border, "inconclusive")
