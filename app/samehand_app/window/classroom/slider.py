"""The slider: the pages, the gauge and the decision follow the amount of text."""

import math
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QSlider, QVBoxLayout, QWidget

from samehand.classroom.amounts import ErrorCurves, Span, Step, error_curves, gauge_span, step
from samehand.classroom.lesson import FEWEST_CHARACTERS, Lesson
from samehand.evidence.finding import Finding
from samehand.ink.values import Box
from samehand.progress import Progress
from samehand_app.presentation import wording
from samehand_app.presentation.colours import Colours, tinted
from samehand_app.window import dialogs
from samehand_app.window.classroom.board import Board, Stage, number_box
from samehand_app.window.classroom.figure import Figure, Key
from samehand_app.window.classroom.pages import TwoPages, set_marks
from samehand_app.window.classroom.plots import Numbers, Projected
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.pages.ink_overlays import wipe_overlays
from samehand_app.window.pages.overlays import Overlay
from samehand_app.window.panels.gauge import GaugePlot
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import columns, row

_POSITIONS = 100
"""The slider's steps, which are even in the logarithm: the first characters matter most."""
_FRAME_MS = 110
_TICKS = 6, 16, 50, 100, 200, 500
_Marks = dict[str, Overlay]


class Gauge(Projected, GaugePlot):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Distances with this much text")

    def set_finding(self, finding: Finding | None) -> None:
        self.finding = finding
        self.refresh()

    def numbers(self) -> Numbers:
        header = "characters", "this_distance", "threshold", "distance", "same_density", "different_density"
        if not (finding := self.finding) or not (gauge := finding.gauge):
            return Numbers(header, [])
        this = finding.questioned.characters, finding.distance, finding.threshold
        points = zip(gauge.distances, gauge.same_density, gauge.different_density, strict=True)
        return Numbers(header, [(*this, *point) for point in points])


class Curve(Projected):
    """Both curves stand still, so that wiping the known page shows as a move from one to the other."""

    curves: ErrorCurves | None = None
    here = float(FEWEST_CHARACTERS), False
    """The questioned characters, and whether the known page is wiped too."""
    widest_tick = "50%"

    def draw(self, colours: Colours) -> None:
        if not (curves := self.curves):
            return
        x, equal = [math.log10(each) for each in curves.characters], self.here[1]
        for rates, chosen in (curves.whole_known, not equal), (curves.equal_amounts, equal):
            y, colour = [100 * rate for rate in rates], colours.accent if chosen else colours.muted
            if rates is curves.whole_known:
                self.trace(x, y, colour, fillLevel=0, brush=tinted(colours.accent, 0.08))
            else:
                self.dashes(x, y, colour, 1.5)
        top = 125 * max(*curves.equal_amounts, *curves.whole_known, 0.01)
        self.dots([0], [0], colours.accent, 11)
        self.caption("", 0, 0, colours.text, (0, 0))
        self._marker = self.getPlotItem().items[-2:]
        self._place_marker(curves)
        self.getAxis("bottom").setTicks([[(math.log10(count), str(count)) for count in _TICKS]])
        self.per_cent_ticks(top, most=3)
        self.setRange(xRange=(x[0], x[-1]), yRange=(0, top), padding=0.03)

    def move_to(self, characters: float, equal: bool) -> None:
        """Only the dot and its figure are painted again, unless it goes to the other curve."""
        before, self.here = self.here, (characters, equal)
        if self.curves and before[1] == equal:
            self._place_marker(self.curves)
        else:
            self.redraw()

    def _place_marker(self, curves: ErrorCurves) -> None:
        first, last = math.log10(curves.characters[0]), math.log10(curves.characters[-1])
        at, rate = min(max(math.log10(self.here[0]), first), last), curves.at(*self.here)
        self._marker[1].setText(wording.percent(rate))
        self._marker[1].setAnchor(((at - first) / (last - first), 1.1))
        self._marker[0].setPos(at, 100 * rate)
        self._marker[1].setPos(at, 100 * max(rate, curves.at(self.here[0], True)))

    def numbers(self) -> Numbers:
        curves = self.curves or ErrorCurves("", 0, (), (), ())
        rows = zip(curves.characters, curves.whole_known, curves.equal_amounts, strict=True)
        return Numbers(
            ("characters", "equal_error_whole_known", "equal_error_equal_amounts", "population"),
            [(*each, curves.population) for each in rows],
        )


class SliderBoard(Board):
    def __init__(self, worker: Worker) -> None:
        super().__init__(worker, "Amount of text")
        self.step: Step | None = None
        self._span: Span | None = None
        self.pages, self.gauge, self.curve = (
            TwoPages(Qt.Orientation.Vertical),
            Gauge(),
            Curve("Equal error rate by characters"),
        )
        self._curve_figure = Figure(self, self.curve, self._curve_key)
        self.headline, self.figures = theme.label(style="title", wrap=False), self.words
        self.figures.setProperty("kind", "body")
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
        finding.addWidget(self.figures, 3)
        finding.addWidget(Figure(self, self.gauge, gauge_key), 9)
        finding.addWidget(self._curve_figure, 11)
        self.body.addLayout(columns(self.pages, side, shares=(3, 2)), 1)
        self.body.addLayout(
            row(self.play, self.slider, self.characters, "characters", self.equal, grow=self.slider)
        )
        self.slider.valueChanged.connect(self._slid)
        self.slider.sliderPressed.connect(self._stop)
        self.characters.valueChanged.connect(self._typed)
        self.equal.toggled.connect(self._ask)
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
        self.step = None
        self.headline.setText("Measuring…")
        self.figures.clear()
        self.gauge.set_finding(None)
        self.run(partial(_overview, stage.lesson), self._measured)

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop()
        super().hideEvent(event)

    def _measured(self, overview: tuple[Span | None, ErrorCurves, list[Box]]) -> None:
        self._span, self.curve.curves, last_lines = overview
        for view, box in zip(self.pages.views, last_lines, strict=True):
            view.bring_into_view(box)
        self.curve.redraw()
        self._curve_figure.redraw_key()
        self._ask()

    def _curve_key(self, colours: Colours) -> Key:
        if not (curves := self.curve.curves):
            return ()
        whose = f"The calibration's {curves.writers} {'synthetic' if self._synthetic else 'real'} writers,"
        return (
            ("―", colours.accent, "whole known page"),
            ("╌", colours.accent, "known page wiped too"),
            ("", colours.muted, whose),
            ("", colours.muted, "with changes of pen and day, unlike view 4"),
        )

    @property
    def _synthetic(self) -> bool:
        return bool(self.stage and self.stage.lesson.synthetic)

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
            asked = self.characters.value(), self.equal.isChecked()
            self.run(partial(_step, self.stage.lesson, *asked, self._span), partial(self._show, asked))

    def _show(self, asked: tuple[int, bool], result: tuple[Step, list[_Marks]]) -> None:
        before, (self.step, marks) = self.step, result
        finding = self.step.finding
        set_marks(self.pages.views[0], marks[0])
        if not before or before.known is not self.step.known:
            set_marks(self.pages.views[1], marks[1])
        self.pages.set_amounts(self.step.questioned, self.step.known)
        self.headline.setText(wording.headline(finding))
        self.figures.setText(_in_figures(finding))
        self.gauge.set_finding(finding)
        self.curve.move_to(finding.questioned.characters, asked[1])
        if asked != (self.characters.value(), self.equal.isChecked()):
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


def _overview(lesson: Lesson, progress: Progress) -> tuple[Span | None, ErrorCurves, list[Box]]:
    """With the line of each page that a wipe leaves to the last."""
    return (
        gauge_span(lesson),
        error_curves(lesson),
        [ink.box for ink in lesson.wiped(FEWEST_CHARACTERS, True, lesson.seed)],
    )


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
        f"Likelihood ratio {wording.ratio_of(finding)}\nDistance {wording.figure(finding.distance)}"
        f", threshold {wording.figure(finding.threshold)}"
    )


def gauge_key(colours: Colours) -> Key:
    return ("┆", colours.text, "threshold"), ("■", colours.border, "inconclusive")
