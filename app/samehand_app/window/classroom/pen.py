"""Another pen: the same words with two widths of ink, and what that does to many true pairs."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from PySide6.QtWidgets import QWidget

from samehand.classroom.lesson import Lesson
from samehand.classroom.pen import Spread, ink_width, pen_spreads, redrawn
from samehand.ink.values import Ink, Line
from samehand_app.presentation.colours import Colours
from samehand_app.window.classroom.board import Board, Stage
from samehand_app.window.classroom.figure import Figure, Key
from samehand_app.window.classroom.pages import CloseUp, Pictures, headed, heading, longest_line, pictures_of
from samehand_app.window.classroom.plots import Numbers, Projected
from samehand_app.window.classroom.words import KORE, METHODS, PENS
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.widgets.layouts import columns

_OCTAVES = 4
"""Shown on either side of the threshold."""


@dataclass(frozen=True, eq=False)
class Words:
    """The questioned page as written and with the lesson's pen, and one line of each."""

    inks: tuple[Ink, Ink]
    lines: tuple[Line, Line]
    pictures: Pictures
    headings: tuple[str, str]


def same_words(lesson: Lesson) -> Words:
    """For the worker."""
    before, after = lesson.questioned, redrawn(lesson)
    line = longest_line(before.lines)
    twin = min(after.lines, key=lambda each: math.dist(each.box, line.box))
    headings = (
        f"As written: ink {ink_width(before):.2f} mm wide",
        f"With a simulated {PENS[lesson.pen]}: {ink_width(after):.2f} mm",
    )
    return Words((before, after), (line, twin), pictures_of(before, after), headings)


class SameWords(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.views, self.headings = (
            (CloseUp("As written"), CloseUp("With the other pen")),
            (heading(), heading()),
        )
        layout = columns(*map(headed, self.headings, self.views))
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    def show_words(self, words: Words) -> None:
        for view, picture in zip(self.views, words.pictures, strict=True):
            view.show_line(picture, words.lines[0].box)
        for label, text in zip(self.headings, words.headings, strict=True):
            label.setText(text)


class SpreadPlot(Projected):
    spreads: Mapping[str, Spread] = {}
    titles = ("Distance ÷ the method's threshold", "")
    widest_tick = max(METHODS.values(), key=len)

    def __init__(self, name: str, with_pen: bool) -> None:
        self._with_pen = with_pen
        super().__init__(name)

    def draw(self, colours: Colours) -> None:
        if not self.spreads:
            return
        self.name_ticks("left", [METHODS[name] for name in self.spreads][::-1])
        self.getAxis("bottom").setTicks([[(-4, "≤ 1/16"), (-2, "1/4"), (0, "1"), (2, "4"), (4, "≥ 16")]])
        top, right = len(self.spreads) + 0.2, _OCTAVES + 2.2
        self.dashes((0, 0), (-0.5, top), colours.text)
        self.caption("rejected", right, top, colours.muted, (1, 0))
        for place, spread in enumerate(reversed(list(self.spreads.values()))):
            values = spread.with_pen if self._with_pen else spread.as_written
            places = [min(max(math.log2(each + 1e-9), -_OCTAVES), _OCTAVES) for each in values]
            self.swarm(
                places, place, 0.55, [colours.different if each > 1 else colours.same for each in values]
            )
            self.caption(f"{spread.rejected[self._with_pen]:.0%}", right, place, colours.text, (1, 0.5))
        self.setRange(xRange=(-_OCTAVES - 0.7, right), yRange=(-0.6, top), padding=0)

    def numbers(self) -> Numbers:
        rows = [
            (name, pair, value)
            for name, spread in self.spreads.items()
            for pair, value in enumerate(spread.with_pen if self._with_pen else spread.as_written, 1)
        ]
        return Numbers(("method", "pair", "distance_over_threshold"), rows)


class PenBoard(Board):
    uses = ("pages", "writers", "pen", "seed")

    def __init__(self, worker: Worker) -> None:
        super().__init__(worker, "Another pen")
        self.pages = SameWords()
        self.plots = (
            SpreadPlot("Pairs by one writer, as written", with_pen=False),
            SpreadPlot("The same pairs, one page with the other pen", with_pen=True),
        )
        figures = [Figure(self, plot, _key) for plot in self.plots]
        self.body.addWidget(self.words)
        self.body.addWidget(self.pages, 2)
        self.body.addLayout(columns(*figures), 7)
        self.body.addWidget(figures[0].share_key(figures))

    @property
    def source(self) -> str:
        """The plots rest on the writers alone."""
        return super().source.removeprefix(f"{self.stage.lesson.source} ") if self.stage else ""

    def begin(self, stage: Stage) -> None:
        self.words.setText(f"{KORE} asked: does a method still know a writer whose ink has another width?")
        self._show_spreads({})
        self.run(lambda _: same_words(stage.lesson), partial(self._show_words, stage))

    def _show_words(self, stage: Stage, words: Words) -> None:
        self.pages.show_words(words)
        self.run(partial(pen_spreads, stage.deck, stage.lesson.pen, stage.lesson.seed), self._show_spreads)

    def _show_spreads(self, spreads: Mapping[str, Spread]) -> None:
        for plot in self.plots:
            plot.spreads = spreads
            plot.redraw()


def _key(colours: Colours) -> Key:
    return (
        ("●", colours.same, "rightly accepted"),
        ("●", colours.different, "wrongly rejected"),
        ("┆", colours.text, "the threshold of equal errors, set on the pages as written"),
    )
