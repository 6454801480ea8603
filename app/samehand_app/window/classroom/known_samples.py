"""What more known samples buy."""

from collections.abc import Sequence
from functools import partial
from statistics import median

from samehand.classroom.known_samples import QUESTIONED_CHARACTERS, SAMPLE_CHARACTERS, Gain, gains
from samehand_app.presentation import wording
from samehand_app.presentation.colours import Colours
from samehand_app.window.classroom.board import Board, Stage
from samehand_app.window.classroom.figure import Figure, Key
from samehand_app.window.classroom.plots import Numbers, Projected, shake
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
        true = [list(each.writers) for each in self.gains]
        others = [list(each.strangers) for each in self.gains]
        self.dashes((-0.5, len(self.gains) - 0.5), (0, 0), colours.muted)
        for swarms, colour in (true, colours.same), (others, colours.different):
            for place, scores in enumerate(swarms):
                self.dots([place + _WIDTH * shake(n) for n in range(len(scores))], scores, colour, 6, 0.55)
            self.trace(range(len(swarms)), list(map(median, swarms)), colour)
        self.setYRange(min(map(min, true + others)), max(map(max, true + others)), padding=0.04)

    def numbers(self) -> Numbers:
        rows = [
            (each.samples, note, writer, stranger)
            for each in self.gains
            for note, (writer, stranger) in enumerate(zip(each.writers, each.strangers, strict=True), 1)
        ]
        return Numbers(("samples", "note", "score_of_its_writer", "score_of_another"), rows)


class ErrorPlot(_BySamples):
    titles = ("Known samples", "")

    def draw(self, colours: Colours) -> None:
        super().draw(colours)
        for place, each in enumerate(self.gains):
            self.bar(place, 0, 100 * each.equal_error, _WIDTH, colours.undecided)
            self.caption(
                wording.percent(each.equal_error), place, 100 * each.equal_error, colours.text, (0.5, 1)
            )
        top = 115 * max([0.02, *(each.equal_error for each in self.gains)])
        self.per_cent_ticks(top)
        self.setYRange(-0.02 * top, top, padding=0)

    def numbers(self) -> Numbers:
        return Numbers(("samples", "equal_error"), [(each.samples, each.equal_error) for each in self.gains])


class SamplesBoard(Board):
    uses = ("writers", "seed")

    def __init__(self, worker: Worker) -> None:
        super().__init__(worker, "More known samples")
        self.plots = (
            ScoresPlot(f"Notes of {QUESTIONED_CHARACTERS} characters, samples of {SAMPLE_CHARACTERS} each"),
            ErrorPlot("Equal error rate"),
        )
        self.body.addWidget(self.words)
        self.body.addLayout(columns(Figure(self, self.plots[0], _key), Figure(self, self.plots[1])), 1)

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
                f"Among {len(first.writers)} writers, the equal error rate is "
                f"{wording.percent(first.equal_error)} with one sample and "
                f"{wording.percent(last.equal_error)} with {last.samples}."
            )


def _key(colours: Colours) -> Key:
    return (
        ("●", colours.same, "against its true writer"),
        ("●", colours.different, "against another"),
        ("―", colours.text, "median"),
    )
