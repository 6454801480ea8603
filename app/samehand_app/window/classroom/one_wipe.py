"""One wipe, line by line, down to the valley where the last line is cut."""

from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QRectF

from samehand.classroom.lesson import FEWEST_CHARACTERS, Lesson
from samehand.ink.values import Box, Ink
from samehand.ink.wipe import Cut, WipeSteps, wipe_steps
from samehand.progress import Progress
from samehand_app.presentation.colours import ON_PAPER, Colours, tinted
from samehand_app.presentation.painting import image_of
from samehand_app.window import dialogs
from samehand_app.window.classroom.board import Board, Stage, number_box
from samehand_app.window.classroom.figure import Figure
from samehand_app.window.classroom.pages import Sheet, set_marks
from samehand_app.window.classroom.plots import Numbers, Projected
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.pages.ink_overlays import wipe_overlays
from samehand_app.window.pages.overlays import Outlines, Overlay
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import columns, row

_FIRST_AMOUNT = 49
_INK_ROOM, _INK_HEIGHT, _TOP = 1.15, 0.5, 2.0
"""In heights of the projection: where the line's own ink begins above it, its height, and the plot's top."""


@dataclass(frozen=True, eq=False)
class Frame:
    words: str
    marks: dict[str, Overlay]
    line: Box
    """The one to look at."""
    cut: Cut | None = None
    shows_valley: bool = False


class ProjectionPlot(Projected):
    frame: Frame | None = None
    titles = ("Column of the line (pixels)", "")

    def __init__(self) -> None:
        super().__init__("Ink per column of the line that is cut")
        self.hideAxis("left")

    def draw(self, colours: Colours) -> None:
        if not self.frame or not (cut := self.frame.cut):
            self.setRange(xRange=(0, 1), yRange=(0, 1))
            self.getAxis("bottom").setTicks([[]])
            self.caption(
                "The projection appears when a line must be cut.", 0.5, 0.5, colours.muted, (0.5, 0.5)
            )
            return
        width, peak = len(cut.projection), float(cut.projection.max())
        self.getAxis("bottom").setTicks(None)
        self.picture(image_of(cut.line.grey), QRectF(0, _INK_ROOM, width, _INK_HEIGHT))
        self.trace(
            range(width),
            (cut.projection / peak).tolist(),
            colours.accent,
            fillLevel=0,
            brush=tinted(colours.accent, 0.2),
        )
        before = cut.valley < cut.target
        self.dashes((cut.target, cut.target), (0, _TOP), colours.muted, 1.5)
        self.caption("exact amount", cut.target, _TOP, colours.muted, (0 if before else 1, 0))
        if self.frame.shows_valley:
            self.trace((cut.valley, cut.valley), (0, _TOP), colours.different)
            self.caption("nearest valley", cut.valley, _TOP, colours.different, (1 if before else 0, 0))
        # As many columns around the cut as leave the letters about their own shape.
        reach = cut.line.box.height * _TOP / _INK_HEIGHT * self.width() / max(self.height(), 1) / 1.7
        reach = max(reach, 0.7 * abs(cut.valley - cut.target))
        middle = max(reach, min((cut.valley + cut.target) / 2, width + reach / 3 - reach))
        self.setRange(xRange=(middle - reach, middle + reach), yRange=(0, _TOP), padding=0)

    def numbers(self) -> Numbers:
        header = "column", "smoothed_ink", "exact_amount_at", "cut_at"
        if not self.frame or not (cut := self.frame.cut):
            return Numbers(header, [])
        return Numbers(
            header, [(x, ink, cut.target, cut.valley) for x, ink in enumerate(cut.projection.tolist())]
        )


class WipeBoard(Board):
    uses = ("pages", "seed")

    def __init__(self, worker: Worker) -> None:
        super().__init__(worker, "One wipe")
        self.frames: list[Frame] = []
        self.index = 0
        self.page, self.projection = Sheet("Questioned page"), ProjectionPlot()
        self.characters = number_box("Characters to keep", FEWEST_CHARACTERS, _FIRST_AMOUNT, _FIRST_AMOUNT)
        self.back = dialogs.button("Back", lambda: self.show_frame(self.index - 1))
        self.forward = dialogs.button("Next step", lambda: self.show_frame(self.index + 1), primary=True)
        self.place = theme.label(style="muted", wrap=False)
        self.body.addWidget(self.words)
        self.body.addLayout(columns(self.page, Figure(self, self.projection), shares=(3, 2)), 1)
        self.body.addLayout(
            row(self.back, self.forward, self.place, None, "Keep", self.characters, "characters")
        )
        self.characters.valueChanged.connect(self._wipe)

    def begin(self, stage: Stage) -> None:
        self.page.show_picture(stage.pictures[0])
        self.characters.setMaximum(max(FEWEST_CHARACTERS, stage.lesson.characters - 1))
        self._wipe()

    def show_frame(self, index: int) -> None:
        if not 0 <= index < len(self.frames):
            return
        self.index, frame = index, self.frames[index]
        self.words.setText(frame.words)
        self.place.setText(f"Step {index + 1} of {len(self.frames)}")
        set_marks(self.page, frame.marks)
        self.page.bring_into_view(frame.line)
        self.projection.frame = frame
        self.projection.redraw()
        self.back.setEnabled(index > 0)
        self.forward.setEnabled(index < len(self.frames) - 1)

    def _wipe(self) -> None:
        if self.stage:
            self.run(partial(_frames, self.stage.lesson, self.characters.value()), self._start)

    def _start(self, frames: list[Frame]) -> None:
        self.frames = frames
        self.show_frame(0)


def _frames(lesson: Lesson, characters: int, progress: Progress) -> list[Frame]:
    whole = ink = lesson.questioned
    steps = wipe_steps(whole, characters, lesson.seed)
    words = (
        f"About {whole.characters.count:.0f} characters take {whole.area:,} pixels of ink, "
        f"so {characters} characters are {steps.desired:,.0f} pixels."
    )
    frames = [Frame(words, wipe_overlays(whole, whole), whole.lines[0].box)]
    for line in steps.removed:
        ink = replace(ink, lines=tuple(each for each in ink.lines if each is not line))
        words = (
            f"Line {whole.lines.index(line) + 1} is drawn at random and wiped: "
            f"{ink.area:,} pixels remain, and {steps.desired:,.0f} are wanted."
        )
        frames.append(Frame(words, wipe_overlays(whole, ink) | _pointer(line.box), line.box))
    return frames + _cut_frames(whole, ink, steps)


def _cut_frames(whole: Ink, before: Ink, steps: WipeSteps) -> list[Frame]:
    if not (cut := steps.cut):
        return []
    pointer = _pointer(cut.line.box)
    number, left = whole.lines.index(cut.line) + 1, steps.ink.characters.count
    too_much = f"Without line {number} too little would remain, so only its right part goes."
    done = f"The cut moves to the nearest valley, to spare the letters: about {left:.0f} characters remain."
    return [
        Frame(too_much, wipe_overlays(whole, before) | pointer, cut.line.box, cut),
        Frame(done, wipe_overlays(whole, steps.ink) | pointer, cut.line.box, cut, shows_valley=True),
    ]


def _pointer(box: Box) -> dict[str, Overlay]:
    return {"pointer": Outlines([box], ON_PAPER.different, 3)}
