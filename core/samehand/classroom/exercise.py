"""An exercise: seeded pairs at shrinking amounts, and how the trainee and the tool did on them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from samehand.classroom.lesson import FIRST_WRITER, calibration_for, on_equal_sheets, synthetic_ink
from samehand.corpus import read_corpus, read_ink
from samehand.errors import InputError
from samehand.evidence.compare import compare
from samehand.evidence.finding import Finding
from samehand.ink.values import Ink
from samehand.ink.wipe import wipe
from samehand.progress import Progress, silent

AMOUNTS = (196, 100, 49, 25, 16, 9)
PAIRS_AN_AMOUNT = 4
PAIRS = len(AMOUNTS) * PAIRS_AN_AMOUNT
CONFIDENCES = {"guess": 0.55, "probably": 0.75, "sure": 0.95}
"""How often an answer with this confidence should be right."""
SYNTHETIC_WRITERS, SYNTHETIC_PAGES = 60, 4
ATTEMPTS = 12
"""Pairs drawn in turn until one has two readable pages."""
LINE_GAP = 12


@dataclass(frozen=True, eq=False)
class Deck:
    """Known writers' pages, each read only when it is dealt."""

    source: str
    synthetic: bool
    writers: dict[str, list[Callable[[], Ink]]]


@dataclass(frozen=True, eq=False)
class Task:
    questioned: Ink
    known: Ink
    amount: int
    """The questioned characters aimed at; a short page may hold fewer."""
    writers: tuple[str, str]
    finding: Finding
    skipped: tuple[str, ...]
    """Why pages that were drawn first could not be used."""

    @property
    def same_writer(self) -> bool:
        return self.writers[0] == self.writers[1]


@dataclass(frozen=True)
class Answer:
    task: Task
    same_writer: bool
    confidence: float

    @property
    def right(self) -> bool:
        return self.same_writer == self.task.same_writer


@dataclass(frozen=True)
class Result:
    """The pairs at one amount; the figures are fractions of them."""

    amount: int
    pairs: int
    wrong: float
    expected_wrong: float
    """What the trainee's own confidence foretold."""
    tool_wrong: float
    tool_undecided: float


def synthetic_deck() -> Deck:
    writers: dict[str, list[Callable[[], Ink]]] = {
        f"synthetic writer {number + 1}": [
            partial(synthetic_ink, FIRST_WRITER + number, page) for page in range(SYNTHETIC_PAGES)
        ]
        for number in range(SYNTHETIC_WRITERS)
    }
    return Deck("Synthetic writers, judged against synthetic writers.", True, writers)


def folder_deck(folder: Path) -> Deck:
    writers: dict[str, list[Callable[[], Ink]]] = {}
    for page in read_corpus(folder):
        writers.setdefault(page.writer, []).append(partial(read_ink, page))
    if len(writers) < 2 or max(map(len, writers.values())) < 2:
        raise InputError(f"{folder}: an exercise needs two writers' folders, one of them with two scans")
    return Deck(f"The {len(writers)} writers of {folder.resolve().name}.", False, writers)


def deal(deck: Deck, number: int, seed: int, method: str = "default", progress: Progress = silent) -> Task:
    """Pair `number`, from 0. A coin decides each truth, so counting earlier answers does not help."""
    coins, random = np.random.default_rng([seed, 1]).random(PAIRS), np.random.default_rng([seed, 2, number])
    same_writer, amount = bool(coins[number] < 0.5), AMOUNTS[number // PAIRS_AN_AMOUNT]
    # Both kinds of pair start from the same writers, or the questioned hand alone would give the truth away.
    with_two = [name for name, pages in deck.writers.items() if len(pages) > 1]
    skipped: dict[str, None] = {}
    for attempt in range(ATTEMPTS):
        progress("Dealing a pair", attempt, 0)
        first = with_two[random.integers(len(with_two))]
        others = [name for name in (with_two if len(with_two) > 1 else deck.writers) if name != first]
        second = first if same_writer else others[random.integers(len(others))]
        mine, spare = random.permutation(len(deck.writers[first]))[:2]
        theirs = spare if same_writer else random.integers(len(deck.writers[second]))
        try:
            questioned, known = (
                _written(deck.writers[first][mine]()),
                _written(deck.writers[second][theirs]()),
            )
        except InputError as error:
            skipped[str(error)] = None
            continue
        questioned = wipe(questioned, amount, int(random.integers(1 << 30)))
        finding = compare([questioned], [known], method, calibration_for(method, deck.synthetic))
        return Task(
            *on_equal_sheets(_closed_up(questioned), known), amount, (first, second), finding, tuple(skipped)
        )
    raise InputError(f"No pair of readable pages was found in {ATTEMPTS} draws: {next(iter(skipped))}")


def _written(ink: Ink) -> Ink:
    if not ink.lines:
        raise InputError(f"{ink.file}: holds no handwriting")
    return ink


def _closed_up(ink: Ink) -> Ink:
    """Without the gaps that wiped lines leave."""
    lines, top = [], 0
    for line in ink.lines:
        lines.append(replace(line, box=line.box._replace(y=min(top, line.box.y))))
        top = lines[-1].box.y + line.box.height + LINE_GAP
    return replace(ink, lines=tuple(lines))


def results(answers: Sequence[Answer]) -> Iterator[Result]:
    """For each amount that has been answered, the largest first."""
    for amount in AMOUNTS:
        if given := [answer for answer in answers if answer.task.amount == amount]:
            rows = [
                (
                    not answer.right,
                    1 - answer.confidence,
                    answer.task.finding.decision == ("different" if answer.task.same_writer else "same"),
                    answer.task.finding.decision not in ("same", "different"),
                )
                for answer in given
            ]
            yield Result(amount, len(given), *np.mean(rows, axis=0).tolist())
