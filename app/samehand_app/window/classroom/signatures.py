"""Signatures: the class picks the genuine one of three, and then sees each laid over a specimen."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QSizePolicy, QWidget

from samehand.classroom.signatures import ORIGINS, SPECIMENS, Questioned, Signer, signers
from samehand.evidence.explain.pictures import superimposed_picture
from samehand.progress import Progress
from samehand_app.presentation import wording
from samehand_app.presentation.colours import ON_PAPER, Colours
from samehand_app.window import dialogs
from samehand_app.window.classroom import words
from samehand_app.window.classroom.board import Board, Stage
from samehand_app.window.classroom.figure import Figure, Key
from samehand_app.window.classroom.pages import Paper, headed, heading
from samehand_app.window.classroom.plots import Numbers, Projected
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.pages.picture import Picture, picture_of
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import columns, row


@dataclass(frozen=True, eq=False)
class _Shown:
    specimens: list[Picture]
    plain: list[Picture]
    laid_over: list[Picture]


class DistancePlot(Projected):
    signers: Sequence[Signer] = ()
    titles = ("Distance from the specimens: about 1 is the writer's own variation", "")
    widest_tick = "Imitated"

    def draw(self, colours: Colours) -> None:
        self.name_ticks("left", [origin.capitalize() for origin in ORIGINS][::-1])
        findings = [(each.origin, each.finding) for signer in self.signers for each in signer.questioned]
        for place, origin in enumerate(reversed(ORIGINS)):
            own = [finding for each, finding in findings if each == origin]
            tints = [
                colours.undecided
                if each.log10_lr is None
                else colours.same
                if each.log10_lr > 0
                else colours.different
                for each in own
            ]
            self.swarm([each.distance or 0.0 for each in own], place, 0.5, tints)
        farthest = max((finding.distance or 0.0 for _, finding in findings), default=1.0)
        self.setRange(xRange=(0, 1.05 * farthest), yRange=(-0.6, len(ORIGINS) - 0.4), padding=0)

    def numbers(self) -> Numbers:
        rows = [
            (
                number,
                each.origin,
                each.finding.distance,
                each.finding.log10_lr,
                wording.decision_of(each.finding, "signature"),
            )
            for number, signer in enumerate(self.signers, 1)
            for each in signer.questioned
        ]
        return Numbers(("signer", "origin", "distance", "log10_lr", "decision"), rows)


class SignaturesBoard(Board):
    uses = ("seed",)

    def __init__(self, worker: Worker) -> None:
        super().__init__(worker, "Signatures")
        self.signers: list[Signer] = []
        self._shown: list[_Shown] = []
        self.number, self.revealed = 0, False
        self.specimens = [Paper(f"Specimen {n + 1}") for n in range(SPECIMENS)]
        self.views = [Paper(f"Signature {letter}") for letter in "ABC"]
        self.headings, self.findings = [heading() for _ in ORIGINS], [theme.label() for _ in ORIGINS]
        for label in self.findings:
            label.setAlignment(Qt.AlignmentFlag.AlignTop)
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.plot = DistancePlot("All signers of this view")
        self.next = dialogs.button("Reveal", self._go_on, primary=True)
        self.next.setEnabled(False)
        strip, specimens = columns(*self.specimens), QWidget()
        strip.setContentsMargins(0, 0, 0, 0)
        strip.setSpacing(2)
        specimens.setLayout(strip)
        self.body.addLayout(row(self.words, self.next, grow=self.words))
        self.body.addWidget(headed(heading("The writer's specimens"), specimens), 5)
        self.body.addLayout(columns(*map(headed, self.headings, self.views)), 8)
        self.body.addLayout(columns(*self.findings), 2)
        self.body.addWidget(Figure(self, self.plot, _key), 9)

    @property
    def source(self) -> str:
        return (
            f"Synthetic signatures, judged against real signatures and practised imitations. {super().source}"
        )

    def begin(self, stage: Stage) -> None:
        self.words.setText("Signing…")
        self.run(partial(_signed, stage.lesson.seed), self._start)

    def _start(self, result: tuple[list[Signer], list[_Shown]]) -> None:
        self.signers, self._shown = result
        self.number, self.revealed = 0, False
        self.plot.signers = self.signers
        self.plot.redraw()
        self.next.setEnabled(True)
        self._show()

    def _go_on(self) -> None:
        self.number, self.revealed = (self.number + self.revealed) % len(self.signers), not self.revealed
        self._show()

    def _show(self) -> None:
        signer, shown = self.signers[self.number], self._shown[self.number]
        pictures = *shown.specimens, *(shown.laid_over if self.revealed else shown.plain)
        for view, picture in zip((*self.specimens, *self.views), pictures, strict=True):
            view.show_picture(picture)
        for letter, each, title, label in zip(
            "ABC", signer.questioned, self.headings, self.findings, strict=True
        ):
            title.setText(f"{letter}: {each.origin}" if self.revealed else letter)
            label.setText(f"SameHand: {words.found(each.finding)}." * self.revealed)
        self.words.setText(
            "Each in purple, over its closest specimen in teal. Only a tracing follows it so closely."
            if self.revealed
            else "One is genuine, one imitated and one traced. Which is which?"
        )
        self.next.setText("Next signer" if self.revealed else "Reveal")


def _signed(seed: int, progress: Progress) -> tuple[list[Signer], list[_Shown]]:
    found = signers(seed, progress)
    return found, [
        _Shown(
            [picture_of(ink.picture()) for ink in signer.specimens],
            [picture_of(each.ink.picture()) for each in signer.questioned],
            [_laid_over(signer, each) for each in signer.questioned],
        )
        for signer in found
    ]


def _laid_over(signer: Signer, questioned: Questioned) -> Picture:
    if not (found := questioned.laid_over):
        return picture_of(questioned.ink.picture())
    first, second = (
        (c.red(), c.green(), c.blue()) for c in map(QColor, (ON_PAPER.questioned, ON_PAPER.known))
    )
    specimen = signer.specimens[found.counterparts[found.closest].form.sample]
    return picture_of(superimposed_picture(found, found.closest, questioned.ink, specimen, (first, second)))


def _key(colours: Colours) -> Key:
    return (
        ("●", colours.same, "the ratio favours genuine"),
        ("●", colours.different, "it favours an imitation"),
        ("●", colours.undecided, "no ratio: caught as a tracing"),
    )
