"""What more known samples buy."""

from collections.abc import Sequence
from functools import partial
from statistics import median

from samehand.classroom.known_samples import QUESTIONED_CHARACTERS, SAMPLE_CHARACTERS, Gain, gains
from samehand_app.presentation import wording
from samehand_app.presentation.colours import Colours
from samehand_app.window.classroom.board import Board, Stage
from samehand_app.window.classroom.figure import Figure, Key
from samehand_app.window.classroom.plots import DECISIONS, Numbers, Projected, decisions_key, shake
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.widgets.layouts import columns

_WIDTH = 0.6
"""Of a bar or a swarm of dots, where the numbers of samples stand 1 apart."""


class _BySamples(Projected):
    gains: Sequence[Gain] = ()

    def draw(self, colours: Colours) -> None:
        self.name_ticks("bottom", [each.samples for each in self.gains])
        self.setXRange(-0.5, max(len(self.gains), 1) - 0.5, padding=0)


class ScoresPlot(_BySamples):
    titles = ("Known samples", "Score: unlike below 0, alike above")

    def draw(self, colours: Colours) -> None:
        super().draw(colours)
        if not self.gains:
            return
        true = [[verdict.score or 0.0 for verdict in each.verdicts] for each in self.gains]
        others = [list(each.strangers) for each in self.gains]
        self.dashes((-0.5, len(self.gains) - 0.5), (0, 0), colours.muted)
        for swarms, colour in (true, colours.same), (others, colours.different):
            for place, scores in enumerate(swarms):
                self.dots([place + _WIDTH * shake(n) for n in range(len(scores))], scores, colour, 6, 0.55)
            self.trace(range(len(swarms)), list(map(median, swarms)), colour)
        self.setYRange(min(map(min, true + others)), max(map(max, true + others)), padding=0.04)

    def numbers(self) -> Numbers:
        rows = [
            (each.samples, note, verdict.score, stranger)
            for each in self.gains
            for note, (verdict, stranger) in enumerate(zip(each.verdicts, each.strangers, strict=True), 1)
        ]
        return Numbers(("samples", "note", "score_of_its_writer", "score_of_another"), rows)


class DecisionsPlot(_BySamples):
    titles = ("Known samples", "")

    def draw(self, colours: Colours) -> None:
        super().draw(colours)
        for place, each in enumerate(self.gains):
            decisions = [verdict.decision for verdict in each.verdicts]
            self.stack(place, decisions, _WIDTH)
            self.caption(
                f"{decisions.count('same') / len(decisions):.0%} same", place, 100, colours.text, (0.5, 1)
            )
        self.per_cent_ticks(100)
        self.setYRange(-2, 110, padding=0)

    def numbers(self) -> Numbers:
        rows = [
            (
                each.samples,
                *(sum(verdict.decision == name for verdict in each.verdicts) for name in DECISIONS),
                each.equal_error,
            )
            for each in self.gains
        ]
        return Numbers(("samples", *DECISIONS, "equal_error"), rows)


class SamplesBoard(Board):
    uses = ("writers", "seed")

    def __init__(self, worker: Worker) -> None:
        super().__init__(worker, "More known samples")
        self.plots = (
            ScoresPlot(f"Notes of {QUESTIONED_CHARACTERS} characters, samples of {SAMPLE_CHARACTERS} each"),
            DecisionsPlot("The decisions on each note's true writer"),
        )
        self.body.addWidget(self.words)
        self.body.addLayout(
            columns(Figure(self, self.plots[0], _key), Figure(self, self.plots[1], decisions_key)), 1
        )

    def begin(self, stage: Stage) -> None:
        self.words.setText("Collecting samples…")
        self._show(())
        self.run(partial(gains, stage.deck, stage.lesson.seed), self._show)

    def _show(self, found: Sequence[Gain]) -> None:
        for plot in self.plots:
            plot.gains = found
            plot.redraw()
        if found:
            first, last = found[0], found[-1]
            self.words.setText(
                f"Among {len(first.verdicts)} writers, the equal error rate is "
                f"{wording.percent(first.equal_error)} with one sample and "
                f"{wording.percent(last.equal_error)} with {last.samples}."
            )


def _key(colours: Colours) -> Key:
    return (
        ("●", colours.same, "against its true writer"),
        ("●", colours.different, "against another"),
        ("―", colours.text, "median"),
    )
