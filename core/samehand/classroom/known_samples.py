"""What more known samples buy: the same questioned notes against one, two, three and four of each writer."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from samehand.calibration.metrics import equal_error_rate
from samehand.classroom.deck import Deck
from samehand.classroom.sheets import shortened
from samehand.errors import InputError
from samehand.evidence.verdicts import judge_all
from samehand.evidence.writing import Writing, describe_known, describe_questioned, line_up
from samehand.progress import Progress, silent

MOST_SAMPLES, WRITERS = 4, 32
LEAST_WRITERS = 3
QUESTIONED_CHARACTERS, SAMPLE_CHARACTERS = 49, 25


@dataclass(frozen=True)
class Gain:
    samples: int
    writers: tuple[float, ...]
    """The score of each note against its true writer."""
    strangers: tuple[float, ...]
    """Against one other writer."""
    equal_error: float
    """Over all pairs of a note and a writer."""


def gains(deck: Deck, seed: int, progress: Progress = silent, writers: int = WRITERS) -> tuple[Gain, ...]:
    """Each sample is from another page. There are as many as `LEAST_WRITERS` of the deck can give."""
    counts = sorted((len(writer.pages) for writer in deck.writers), reverse=True)
    most = min(counts[:LEAST_WRITERS][-1] - 1, MOST_SAMPLES)
    calibration, notes, known = deck.calibration, list[Writing](), list[Writing]()
    for number, pages in enumerate(islice(deck.drawn(seed, most + 1), writers * (most > 1))):
        progress("Collecting samples", number, min(writers, len(deck.writers)))
        notes.append(describe_questioned([shortened(pages[0], QUESTIONED_CHARACTERS, seed)], calibration))
        samples = [shortened(ink, SAMPLE_CHARACTERS, seed + n) for n, ink in enumerate(pages[1:], 1)]
        known.append(describe_known(samples, calibration))
    if len(notes) < LEAST_WRITERS:
        raise InputError(f"{deck.name}: this view needs {LEAST_WRITERS} writers with three usable pages each")
    questioned, own, found = line_up(notes), np.eye(len(notes), dtype=np.bool_), []
    for count in range(1, most + 1):
        progress("Comparing", count - 1, most)
        matrix = judge_all(questioned, line_up([Writing(each.items[:count]) for each in known]), calibration)
        scores = np.nan_to_num(matrix.scores.score)
        true, strangers = (tuple(scores[each].tolist()) for each in (own, np.roll(own, 1, axis=1)))
        found.append(Gain(count, true, strangers, equal_error_rate(-scores[own], -scores[~own])))
    return tuple(found)
