"""The population: error and top-1 against characters, as shipped or from the trainer's own writers."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout

from samehand.classroom.population import (
    BRINK_MINIMA,
    Curve,
    Measure,
    Population,
    populations_of,
    shipped_populations,
    study_folder,
)
from samehand.experiments.values import Study
from samehand.methods import NAMES
from samehand_app.presentation.colours import Colours, tinted
from samehand_app.presentation.wording import counted
from samehand_app.report.study_words import SPLITS
from samehand_app.window import dialogs
from samehand_app.window.classroom.board import Board, Stage
from samehand_app.window.classroom.figure import Figure, Key
from samehand_app.window.classroom.plots import Numbers, Projected, series_colour
from samehand_app.window.classroom.words import METHODS
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.widgets.layouts import columns, row

_FIRST_TICKED = ("default", "hinge", "fraglets")
_MOST_WITH_INTERVALS = 2
"""Curves. More bands than this would hide each other."""


class RatePlot(Projected):
    curves: Sequence[Curve] = ()
    titles = ("Questioned characters", "")

    def __init__(self, name: str, field: Measure) -> None:
        self._field = field
        super().__init__(name)

    def draw(self, colours: Colours) -> None:
        top = 1.0 if self._field == "equal_error" else 100.0
        for curve in self.curves:
            x, colour = (
                [point.characters for point in curve.points],
                series_colour(NAMES.index(curve.method), colours),
            )
            rates = [getattr(point, self._field) for point in curve.points]
            y, low, high = ([100 * getattr(rate, part) for rate in rates] for part in ("rate", "low", "high"))
            top = max(top, *y)
            if len(self.curves) <= _MOST_WITH_INTERVALS:
                self.trace(
                    x + x[::-1],
                    low + high[::-1],
                    colour,
                    pen=None,
                    fillLevel="enclosed",
                    brush=tinted(colour, 0.13),
                )
                top = max(top, *high)
            if not curve.equal_amounts:
                self.dashes(x, y, colour, 1.5)
                continue
            self.trace(x, y, colour)
            if least := BRINK_MINIMA.get(curve.method):
                self.dots([least], [curve.at(least, self._field) * 100], colour, 12)
        self.per_cent_ticks(top)
        self.getAxis("bottom").setTickSpacing(50, 50)
        right = max((point.characters for curve in self.curves for point in curve.points), default=200)
        self.setRange(xRange=(0, right * 1.05), yRange=(-0.02 * top, 1.04 * top), padding=0)

    def numbers(self) -> Numbers:
        rows = [
            (
                curve.method,
                "equal" if curve.equal_amounts else "whole",
                point.characters,
                rate.rate,
                rate.low,
                rate.high,
            )
            for curve in self.curves
            for point in curve.points
            for rate in [getattr(point, self._field)]
        ]
        return Numbers(("method", "known_text", "characters", self._field, "low", "high"), rows)


class PopulationBoard(Board):
    uses = ("seed",)
    folder_used = Signal(Path)

    def __init__(self, worker: Worker, study_worker: Worker) -> None:
        """A study takes minutes, so it has a worker of its own and the other views stay alive."""
        super().__init__(worker, "Population")
        self._study_worker = study_worker
        self.populations: list[tuple[Population, str]] = []
        self.choice = QComboBox(
            sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.choice.setAccessibleName("Writers")
        self.methods = {name: QCheckBox(METHODS[name]) for name in NAMES}
        self.equal = QCheckBox("Equal amounts")
        self.unequal = QCheckBox("Whole known page")
        for box in self.equal, self.unequal, *(self.methods[name] for name in _FIRST_TICKED):
            box.setChecked(True)
        self.own = dialogs.button("Study my own folder…", self._choose_or_cancel)
        self.plots = (
            RatePlot("Equal error rate", "equal_error"),
            RatePlot("Top-1: the writer comes first", "top_1"),
            RatePlot("Top-10: among the first ten", "top_10"),
        )
        self._figures = [Figure(self, plot, self._key) for plot in self.plots]
        self.body.addLayout(row("Writers", self.choice, self.equal, self.unequal, self.own, grow=self.choice))
        ticks = QGridLayout()
        for number, box in enumerate(self.methods.values()):
            ticks.addWidget(box, *divmod(number, len(NAMES) // 2))
        self.body.addLayout(ticks)
        self.body.addLayout(columns(*self._figures), 1)
        self.body.addWidget(self._figures[0].share_key(self._figures))
        self.choice.currentIndexChanged.connect(self._draw)
        for box in (*self.methods.values(), self.equal, self.unequal):
            box.toggled.connect(self._draw)
        study_worker.changed.connect(self._follow_study)
        study_worker.progressed.connect(self._study_progressed)

    @property
    def source(self) -> str:
        if not self.populations:
            return ""
        return f"{self.choice.currentText()}. {self.populations[self.choice.currentIndex()][1]}"

    def begin(self, stage: Stage) -> None:
        if not self.populations:
            note = "Real writers, mostly with one pen and in one sitting, which is easier than casework."
            self._offer([replace(each, corpus=each.corpus.upper()) for each in shipped_populations()], note)

    def study(self, folder: Path) -> None:
        """Of the ticked methods."""
        self.folder_used.emit(folder)
        ticked = [name for name, box in self.methods.items() if box.isChecked()]
        seed = self.stage.lesson.seed if self.stage else 0
        self._study_worker.submit("study", partial(study_folder, folder, ticked, seed), self._studied)

    def _choose_or_cancel(self) -> None:
        if self._study_worker.topics:
            self._study_worker.cancel("study")
        else:
            dialogs.choose_folder(
                self, "Choose a folder that holds a folder of scans for each writer", self.study
            )

    def _follow_study(self) -> None:
        self.own.setText("Cancel the study" if self._study_worker.topics else "Study my own folder…")

    def _study_progressed(self, topic: str, step: str, done: int, total: int) -> None:
        self.told.emit(f"{step}: {done} of {total}")

    def _studied(self, study: Study) -> None:
        self._offer(populations_of([study]), f"Your own folder, seed {study.plan.seed}.")
        self.told.emit(" ".join([f"Studied {counted(study.pages, 'page')}.", *study.notes]))
        for each in study.skipped:
            self.worker.failed.emit(f"Skipped {each.reason}")

    def _offer(self, populations: Sequence[Population], note: str) -> None:
        first = len(self.populations)
        self.populations += [(each, note) for each in populations]
        self.choice.addItems(
            [
                f"{each.corpus}: {counted(each.writers, 'writer')}, {each.kind} pages, {SPLITS[each.split]}"
                for each in populations
            ]
        )
        self.choice.setCurrentIndex(first)

    def _draw(self) -> None:
        if not self.populations:
            return
        curves = self.populations[self.choice.currentIndex()][0].curves
        for name, box in self.methods.items():
            box.setToolTip(
                "" if any(curve.method == name for curve in curves) else "Not measured on these pages"
            )
        shown = [
            curve
            for curve in curves
            if self.methods[curve.method].isChecked()
            and (self.equal if curve.equal_amounts else self.unequal).isChecked()
        ]
        for plot, figure in zip(self.plots, self._figures, strict=True):
            plot.curves = shown
            plot.redraw()
            figure.redraw_key()
        self.source_changed.emit()

    def _key(self, colours: Colours) -> Key:
        curves = self.plots[0].curves
        names = dict.fromkeys(curve.method for curve in curves)
        signs = (
            ("―", "equal amounts", any(curve.equal_amounts for curve in curves)),
            ("╌", "whole known page", not all(curve.equal_amounts for curve in curves)),
            ("●", "Brink's minimum", any(c.equal_amounts and c.method in BRINK_MINIMA for c in curves)),
            ("▒", "95% interval", 0 < len(curves) <= _MOST_WITH_INTERVALS),
        )
        key = [("■", series_colour(NAMES.index(name), colours), METHODS[name]) for name in names]
        return key + [(sign, colours.text, meaning) for sign, meaning, shown in signs if shown]
