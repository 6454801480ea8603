"""What a method sees of the same words with two pens: its measurements on the ink, and its profiles."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPolygonF

from samehand.arrays import Floats
from samehand.classroom.lesson import Lesson
from samehand.ink.values import Box, Line
from samehand.methods import method_named
from samehand.methods.views import VIEWS
from samehand.methods.views.diagrams import Bars, Diagram, Heat
from samehand.progress import Progress
from samehand_app.presentation import wording
from samehand_app.presentation.colours import ON_PAPER, Colours, tinted
from samehand_app.presentation.painting import image_of
from samehand_app.window.classroom.board import Board, Stage
from samehand_app.window.classroom.figure import Figure
from samehand_app.window.classroom.pages import set_marks
from samehand_app.window.classroom.pen import SameWords, Words, same_words
from samehand_app.window.classroom.plots import PALETTE, Numbers, Projected
from samehand_app.window.classroom.words import METHODS, PENS
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.pages.overlays import Outlines, screen_pen
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import columns

_MARK_COLOURS = PALETTE[False][1:5]
_MARK_WIDTH = 1.5
"""In the page's pixels."""


@dataclass(frozen=True, eq=False)
class _Paths:
    """An overlay of a method's marks, one path a colour."""

    paths: list[QPainterPath]

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for path, colour in zip(self.paths, _MARK_COLOURS, strict=True):
            painter.strokePath(
                path, screen_pen(colour, max(1.0, _MARK_WIDTH * painter.deviceTransform().m11()))
            )


@dataclass(frozen=True, eq=False)
class _Seen:
    words: Words
    marks: list[_Paths]
    profiles: list[tuple[Floats, Diagram]]
    moved: str


class ProfilePlot(Projected):
    profile: Floats | None = None
    diagram: Diagram | None = None
    heights = (0.0, 1.0)
    """The range of the bars of both profiles."""

    def draw(self, colours: Colours) -> None:
        diagram, colour = self.diagram, colours.questioned
        self.titles = (diagram.x_title, diagram.y_title) if isinstance(diagram, Bars) else ("", "")
        self.setAspectLocked(isinstance(diagram, Heat))
        for side, title in zip(("bottom", "left"), self.titles, strict=True):
            self.showAxis(side, isinstance(diagram, Bars))
            self.getAxis(side).showLabel(bool(title))
        if isinstance(diagram, Bars):
            count = len(diagram.heights)
            self.addItem(
                pg.BarGraphItem(
                    x=range(1, count + 1), height=diagram.heights, width=0.8, pen=pg.mkPen(None), brush=colour
                )
            )
            self.getAxis("bottom").setTicks([list(enumerate(diagram.names, 1))] if diagram.names else None)
            self.setRange(xRange=(0, count + 1), yRange=self.heights, padding=0.02)
        elif diagram:
            self._draw_heat(diagram, colour, colours)

    def _draw_heat(self, heat: Heat, colour: str, colours: Colours) -> None:
        half = heat.strengths.shape[1] / heat.strengths.shape[0]
        table = [tinted(colour, level / 255).rgba() for level in range(256)]
        self.picture(image_of((255 * heat.strengths).astype(np.uint8), table), QRectF(-half, -1, 2 * half, 2))
        if heat.polar:
            turns = [math.tau * each / 120 for each in range(121)]
            self.trace(list(map(math.cos, turns)), list(map(math.sin, turns)), colours.border)
            for degrees in range(0, 360, 45):
                x, y = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
                self.caption(f"{degrees}°", x, y, colours.muted, (0.5 - 0.55 * x, 0.5 + 0.5 * y))
        self.setRange(xRange=(-half, half), yRange=(-1, 1), padding=0.1 if heat.polar else 0.01)

    def numbers(self) -> Numbers:
        return Numbers(
            ("bin", "value"), [] if self.profile is None else list(enumerate(self.profile.tolist(), 1))
        )


class SightBoard(Board):
    uses = ("pages", "method", "pen", "seed")

    def __init__(self, worker: Worker) -> None:
        super().__init__(worker, "What a method sees")
        self.on_ink, self.in_profile, self.pages = theme.label(), theme.label(), SameWords()
        self.plots = ProfilePlot("Profile as written"), ProfilePlot("Profile with the other pen")
        self.body.addWidget(self.words)
        self.body.addWidget(self.pages, 2)
        self.body.addWidget(self.on_ink)
        self.body.addLayout(columns(*(Figure(self, plot) for plot in self.plots)), 4)
        self.body.addWidget(self.in_profile)

    def begin(self, stage: Stage) -> None:
        self.run(partial(_see, stage.lesson), partial(self._show, stage))

    def _show(self, stage: Stage, seen: _Seen) -> None:
        self.pages.show_words(seen.words)
        height, width = stage.lesson.questioned.shape
        pale = Outlines([Box(0, 0, width, height)], ON_PAPER.panel, fill=0.72)
        for index, view in enumerate(self.pages.views):
            set_marks(view, {"pale": pale, "marks": seen.marks[index]} if seen.marks else {})
        self.words.setText(seen.moved)
        self.on_ink.setText(VIEWS[stage.lesson.method].on_ink)
        self.in_profile.setText(VIEWS[stage.lesson.method].in_profile)
        heights = [
            0.0,
            *(
                each
                for _, diagram in seen.profiles
                if isinstance(diagram, Bars)
                for each in diagram.heights.tolist()
            ),
        ]
        for index, plot in enumerate(self.plots):
            plot.profile, plot.diagram = seen.profiles[index] if seen.profiles else (None, None)
            plot.heights = min(heights), max(heights)
            plot.redraw()


def _see(lesson: Lesson, progress: Progress) -> _Seen:
    method, view, words = method_named(lesson.method), VIEWS[lesson.method], same_words(lesson)
    if obstacle := next(filter(None, map(method.obstacle, (*words.inks, lesson.known))), None):
        return _Seen(words, [], [], f"{obstacle}.")
    before, after, known = (method.profile([ink]) for ink in (*words.inks, lesson.known))
    first, second = method.distances(np.array([before, after]), known[None])[:, 0].tolist()
    moved = (
        f"{METHODS[lesson.method]}: the distance to the known page is {wording.figure(first)} as written, "
        f"and {wording.figure(second)} with a {PENS[lesson.pen]}."
    )
    marks = [_paths(line, lesson.method) for line in words.lines]
    return _Seen(words, marks, [(each, view.diagram(each)) for each in (before, after)], moved)


def _paths(line: Line, method: str) -> _Paths:
    paths = [QPainterPath() for _ in _MARK_COLOURS]
    for points, kind in zip(*VIEWS[method].marks(line), strict=True):
        polygon = QPolygonF([QPointF(x + line.box.x, y + line.box.y) for x, y in points.tolist()])
        paths[kind % len(paths)].addPolygon(polygon)
    return _Paths(paths)
