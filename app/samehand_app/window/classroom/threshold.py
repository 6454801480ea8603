"""The threshold: what it trades, and what Kore and Apte's comes to over a population."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QVBoxLayout, QWidget

from samehand.classroom.pen import METHODS as SHOWN
from samehand.classroom.population import KORE_ACCURACIES, PenResult, shipped_populations
from samehand.classroom.threshold import Trade, trade_of
from samehand.experiments.pen_changes import SKETCH_PEN
from samehand_app.presentation import wording
from samehand_app.presentation.colours import Colours
from samehand_app.window import dialogs
from samehand_app.window.classroom.board import Board, Stage
from samehand_app.window.classroom.figure import Figure, Key
from samehand_app.window.classroom.plots import Numbers, Projected, series_colour
from samehand_app.window.classroom.words import METHODS, PENS
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.widgets.layouts import columns, row

_PAPER, _TWO_SAMPLE = 4, 3
"""Their places among the series' colours."""


class TradePlot(Projected):
    trade: Trade | None = None
    chosen = 0
    titles = ("Threshold: a smaller distance is accepted", "")

    def draw(self, colours: Colours) -> None:
        if not (trade := self.trade):
            return
        threshold, high = trade.thresholds[self.chosen], trade.thresholds[-1]
        for rates, colour in (trade.false_accepts, colours.same), (trade.false_rejects, colours.different):
            self.trace(trade.thresholds, [100 * rate for rate in rates], colour)
            self.dots([threshold], [100 * rates[self.chosen]], colour)
        self.dashes((threshold, threshold), (0, 100), colours.text, 1.5)
        marks = [
            ("this pair", trade.distance, colours.questioned),
            ("SameHand's", trade.thresholds[trade.own], colours.text),
        ]
        if trade.two_sample is not None:
            marks.append(
                ("two-sample", trade.thresholds[trade.two_sample], series_colour(_TWO_SAMPLE, colours))
            )
        for level, (words, at, colour) in enumerate(sorted(marks, key=lambda mark: -mark[1])):
            top = 110 + 9 * level
            self.trace((at, at), (102, top), colour)
            self.caption(words, at, top - 2, colour, (float(at > 0.75 * high), 0.5))
        self.per_cent_ticks(100)
        self.setRange(xRange=(0, high), yRange=(0, 132), padding=0.02)

    def numbers(self) -> Numbers:
        header = "threshold", "false_accepts", "false_rejects"
        if not (trade := self.trade):
            return Numbers(header, [])
        return Numbers(
            header, list(zip(trade.thresholds, trade.false_accepts, trade.false_rejects, strict=True))
        )


class AccuracyPlot(Projected):
    results: Sequence[PenResult] = ()
    titles = ("Accuracy: 50% is a coin's", "")
    widest_tick = max(METHODS.values(), key=len)

    def draw(self, colours: Colours) -> None:
        self.name_ticks("left", [METHODS[each.method] for each in self.results][::-1])
        self.getAxis("bottom").setTicks([[(tick, f"{tick}%") for tick in (25, 50, 75, 100)]])
        self.dashes((50, 50), (-0.5, len(self.results) - 0.5), colours.muted)
        for place, each in enumerate(reversed(self.results)):
            self.trace((15, 100), (place, place), colours.desk)
            for rate, colour in (
                (each.common, colours.text),
                (each.two_sample, series_colour(_TWO_SAMPLE, colours)),
            ):
                y = place + 0.16 * (rate is each.two_sample) - 0.16 * (rate is each.common)
                self.trace((100 * rate.low, 100 * rate.high), (y, y), colour)
                self.dots([100 * rate.rate], [y], colour)
            if paper := KORE_ACCURACIES.get(each.method):
                self.dots([100 * paper], [place], series_colour(_PAPER, colours))
        self.setRange(xRange=(15, 107), yRange=(-0.6, len(self.results) - 0.4), padding=0)

    def numbers(self) -> Numbers:
        header = "method", "pen", "writers", "paper", "two_sample", "two_sample_false_rejects", "common"
        rows = [
            (
                e.method,
                e.pen,
                e.writers,
                KORE_ACCURACIES.get(e.method),
                e.two_sample.rate,
                e.false_rejects.rate,
                e.common.rate,
            )
            for e in self.results
        ]
        return Numbers(header, rows)


class ThresholdBoard(Board):
    uses = ("pages", "method", "pen", "seed")

    def __init__(self, worker: Worker) -> None:
        super().__init__(worker, "The threshold")
        self.trade, self.accuracy = TradePlot("What the threshold trades"), AccuracyPlot("Over a population")
        self._accuracy_figure = Figure(self, self.accuracy, _accuracy_key)
        self.threshold = QSlider(Qt.Orientation.Horizontal)
        self.threshold.setAccessibleName("Threshold")
        self.own = dialogs.button("SameHand's", partial(self._go_to, "own"))
        self.two_sample = dialogs.button("Two-sample", partial(self._go_to, "two_sample"))
        left = QWidget()
        layout = QVBoxLayout(left)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(Figure(self, self.trade, _trade_key), 1)
        layout.addLayout(row("Threshold", self.threshold, self.own, self.two_sample, grow=self.threshold))
        self.body.addWidget(self.words)
        self.body.addLayout(columns(left, self._accuracy_figure), 1)
        self.threshold.valueChanged.connect(self._move)

    def begin(self, stage: Stage) -> None:
        population = shipped_populations()[0]
        results = {(each.method, each.pen): each for each in population.pens}
        pen = stage.lesson.pen if (SHOWN[0], stage.lesson.pen) in results else SKETCH_PEN
        self.accuracy.results = [results[method, pen] for method in SHOWN if (method, pen) in results]
        self.accuracy.redraw()
        whose = f"real writers of {population.corpus.upper()}, with a simulated {PENS[pen]}"
        self._accuracy_figure.heading.setText(wording.capitalised(whose))
        self._accuracy_figure.own_source = (
            f"The {self.accuracy.results[0].writers} {whose}, for the two-sample threshold; "
            f"{population.writers} for the common one."
        )
        self.words.setText("Measuring…")
        self._show(None)
        self.run(lambda _: trade_of(stage.lesson), self._show)

    def _show(self, trade: Trade | None) -> None:
        self.trade.trade = trade
        for control in self.threshold, self.own:
            control.setEnabled(trade is not None)
        self.two_sample.setEnabled(bool(trade and trade.two_sample is not None))
        if trade:
            self.threshold.setMaximum(len(trade.thresholds) - 1)
            self._go_to("own")
        self._move(self.threshold.value())

    def _go_to(self, mark: str) -> None:
        self.threshold.setValue(getattr(self.trade.trade, mark))

    def _move(self, index: int) -> None:
        self.trade.chosen = index
        self.trade.redraw()
        if trade := self.trade.trade:
            side = "accepted" if trade.distance < trade.thresholds[index] else "rejected"
            self.words.setText(
                f"At this threshold: {wording.percent(trade.false_accepts[index])} false accepts and "
                f"{wording.percent(trade.false_rejects[index])} false rejects. This pair is {side}."
            )


def _trade_key(colours: Colours) -> Key:
    return (
        ("―", colours.same, "false accepts"),
        ("―", colours.different, "false rejects"),
        ("", colours.muted, "among the calibration's writers"),
    )


def _accuracy_key(colours: Colours) -> Key:
    return (
        ("●", series_colour(_PAPER, colours), "in the paper, on its own writers"),
        ("●", series_colour(_TWO_SAMPLE, colours), "two-sample threshold"),
        ("●", colours.text, "one threshold for all, set for this pen"),
        ("―", colours.muted, "95% interval"),
    )
