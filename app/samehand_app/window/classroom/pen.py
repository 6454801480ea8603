"""The pen: which methods break when the questioned page is redrawn, and what a threshold trades."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QSlider, QVBoxLayout, QWidget

from samehand.classroom.lesson import Lesson
from samehand.classroom.pen import FARTHEST, Change, PenTrial, Trade, try_pen
from samehand.progress import Progress
from samehand.simulation.pens import PENS
from samehand_app.presentation import wording
from samehand_app.presentation.colours import Colours
from samehand_app.window.classroom.board import Board, CloseUp, Stage
from samehand_app.window.classroom.figure import Figure, Key
from samehand_app.window.classroom.plots import Numbers, Projected
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.pages.picture import Picture, picture_of
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import columns, row

_FIRST_PEN = "felt-tip"
_WORDS_ROOM = 1.9


class BreaksPlot(Projected):
    changes: Mapping[str, Change] = {}
    titles = ("Distance ÷ the threshold for the page as written", "")
    widest_tick = "edge-hinge"

    def draw(self, colours: Colours) -> None:
        self.name_ticks("left", list(self.changes)[::-1])
        self.getAxis("bottom").setTicks([[(0, "0"), (1, "1"), (2, "2"), (FARTHEST, f"{FARTHEST:g}+")]])
        top = len(self.changes) + 0.3
        self.dashes((1, 1), (-0.5, top), colours.text)
        self.caption("accepted", 1, top, colours.same, (1, 0))
        self.caption("rejected", 1, top, colours.different, (0, 0))
        self.caption("Allowing for the pen", FARTHEST + 0.15, top, colours.muted, (0, 0))
        for place, change in enumerate(reversed(list(self.changes.values()))):
            colour = colours.different if change.breaks else colours.accent
            words = change.after.decision if change.relative else "does not apply"
            self.caption(words, FARTHEST + 0.15, place, colours.text, (0, 0.5))
            if change.relative:
                before, after = (min(each, FARTHEST) for each in change.relative)
                self.trace((before, after), (place, place), colour)
                self.dots([before], [place], colours.muted, 7)
                self.dots([after], [place], colour, 12)
        self.setRange(xRange=(-0.08, FARTHEST + _WORDS_ROOM), yRange=(-0.6, top), padding=0)

    def numbers(self) -> Numbers:
        header = (
            "method",
            "threshold",
            "distance_as_written",
            "distance_with_pen",
            "breaks",
            "decision_with_pen",
        )
        rows = [
            (
                name,
                each.before.threshold,
                each.before.distance,
                each.after.distance,
                each.breaks,
                each.after.decision,
            )
            for name, each in self.changes.items()
        ]
        return Numbers(header, rows)


class TradePlot(Projected):
    trade: Trade | None = None
    distance: float | None = None
    chosen = 0
    titles = ("Threshold", "")

    def draw(self, colours: Colours) -> None:
        self.per_cent_ticks(100)
        self.setYRange(-4, 120, padding=0)
        if not (trade := self.trade):
            return
        threshold, low, high = trade.thresholds[self.chosen], trade.thresholds[0], trade.thresholds[-1]
        for rates, colour in (trade.false_accepts, colours.different), (trade.false_rejects, colours.same):
            self.trace(trade.thresholds, [100 * rate for rate in rates], colour)
            self.dots([threshold], [100 * rates[self.chosen]], colour)
        self.dashes((threshold, threshold), (0, 100), colours.text, 1.5)
        if self.distance is not None:
            shown = min(max(self.distance, low), high)
            self.trace((shown, shown), (0, 102), colours.muted)
            words = "this pair →" if self.distance > high else "this pair"
            self.caption(words, shown, 100, colours.muted, ((shown - low) / (high - low), 1))
        self.setXRange(low, high, padding=0.02)

    def numbers(self) -> Numbers:
        trade = self.trade or Trade((), (), ())
        rows = list(zip(trade.thresholds, trade.false_accepts, trade.false_rejects, strict=True))
        return Numbers(("threshold", "false_accepts", "false_rejects"), rows)


class PenBoard(Board):
    def __init__(self, worker: Worker) -> None:
        super().__init__(worker, "Pen and threshold")
        self.trial: PenTrial | None = None
        self.pen = QComboBox()
        self.pen.setAccessibleName("Pen of the questioned page")
        self.pen.addItem("as written")
        for pen in PENS:
            self.pen.addItem(f"{pen} (simulated)", pen)
        self.pen.setCurrentIndex(self.pen.findData(_FIRST_PEN))
        self.page, self.words = CloseUp("Questioned page"), theme.label(style="figure")
        self.breaks, self.trade = (
            BreaksPlot("What the pen does to each method"),
            TradePlot("What the threshold trades"),
        )
        self.threshold = QSlider(Qt.Orientation.Horizontal)
        self.threshold.setAccessibleName("Threshold")
        self.rates = theme.label()
        right = QWidget()
        layout = QVBoxLayout(right)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.page, 1)
        layout.addWidget(Figure(self, self.trade, _trade_key), 3)
        layout.addLayout(row("Threshold", self.threshold, grow=self.threshold))
        layout.addWidget(self.rates)
        self.body.addLayout(row("Questioned page", self.pen, self.words, grow=self.words))
        self.body.addLayout(columns(Figure(self, self.breaks, _breaks_key), right), 1)
        self.pen.currentIndexChanged.connect(self._try)
        self.threshold.valueChanged.connect(self._move_threshold)

    @property
    def source(self) -> str:
        pen = self.trial.pen if self.trial else None
        return f"Simulated {pen}. {super().source}" if pen else super().source

    def begin(self, stage: Stage) -> None:
        self._try()

    def _try(self) -> None:
        if self.stage:
            self.words.setText("Redrawing…")
            self.run(
                partial(_trial, self.stage.lesson, self.pen.currentData()),
                partial(self._show, self.stage.lesson.method),
            )

    def _show(self, method: str, result: tuple[PenTrial, Picture]) -> None:
        self.trial, picture = result
        self.page.show_lines(picture, self.trial.questioned.lines)
        broken = [name for name, change in self.trial.changes.items() if change.breaks]
        self.words.setText(
            f"The pen alone reverses {len(broken)} of {len(self.trial.changes)} methods"
            if self.trial.pen
            else ""
        )
        self.breaks.changes = self.trial.changes
        self.breaks.redraw()
        self._set_trade(self.trial.trade, self.trial.changes[method])
        self.source_changed.emit()

    def _set_trade(self, trade: Trade | None, change: Change) -> None:
        self.trade.trade = trade
        self.trade.distance = change.after.distance
        self.threshold.setEnabled(trade is not None)
        self.rates.setText(" ".join(change.before.reasons[:1]))
        if trade:
            self.threshold.setMaximum(len(trade.thresholds) - 1)
            self.threshold.setValue(trade.own)
        self._move_threshold(self.threshold.value())

    def _move_threshold(self, index: int) -> None:
        self.trade.chosen = index
        self.trade.redraw()
        if trade := self.trade.trade:
            distance = self.trade.distance
            side = "accepted" if distance is not None and distance < trade.thresholds[index] else "rejected"
            self.rates.setText(
                f"False accepts {wording.percent(trade.false_accepts[index])}  ·  "
                f"false rejects {wording.percent(trade.false_rejects[index])}  ·  this pair is {side}"
            )


def _trial(lesson: Lesson, pen: str | None, progress: Progress) -> tuple[PenTrial, Picture]:
    trial = try_pen(lesson, pen, progress)
    return trial, picture_of(trial.questioned.picture())


def _breaks_key(colours: Colours) -> Key:
    return (
        ("•", colours.muted, "as written"),
        ("●", colours.accent, "with this pen"),
        ("●", colours.different, "and across the threshold"),
    )


def _trade_key(colours: Colours) -> Key:
    return (
        ("―", colours.different, "false accepts"),
        ("―", colours.same, "false rejects"),
        ("", colours.muted, "(from the calibration)"),
    )
