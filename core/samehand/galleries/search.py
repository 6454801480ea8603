"""Brink's hit list: a gallery's writers in order of likeness to a questioned writing."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self

import numpy as np

from samehand.cases.calibrations import calibration_of
from samehand.cases.case import Case
from samehand.errors import InputError
from samehand.evidence.finding import Rate
from samehand.evidence.reliability import reliability_at
from samehand.evidence.verdicts import Verdict, judge
from samehand.evidence.writing import Lineup, Writing, line_up
from samehand.progress import Progress, silent

SEARCHES_A_CORE = 8
"""Hit lists that are made before any is handed over."""


@dataclass(frozen=True, eq=False)
class Index:
    """Writers made ready to be searched, by the method and calibration of `setup`."""

    writers: tuple[str, ...]
    lineup: Lineup
    characters: float
    """The median writer's known characters."""
    setup: Case

    @classmethod
    def of(
        cls,
        writings: Sequence[Writing],
        setup: Case,
        source: Path,
        whole: Callable[[int], Writing] | None = None,
    ) -> Self:
        """Where the measurements of `writings` are brief, `whole` fetches one writer's in full."""
        if not writings:
            raise InputError(f"{source}: holds no writer who can be searched")
        characters = float(np.median([characters_of(writing) for writing in writings]))
        return cls(tuple(each.name for each in writings), line_up(writings, whole), characters, setup)


@dataclass(frozen=True)
class Hit:
    writer: str
    rank: int | None
    """From 1; None where the pair has no score."""
    verdict: Verdict


def characters_of(writing: Writing) -> float:
    return sum(item.measurement.characters for item in writing.items)


def search(questioned: Writing, index: Index, top: int | None = None) -> list[Hit]:
    """The best `top` writers, or all. Each verdict is what comparing that pair alone gives."""
    verdicts = judge(questioned, index.lineup, calibration_of(index.setup), index.setup.settings.limits)
    order = np.argsort(-verdicts.score, kind="stable")[:top].tolist()
    return [
        Hit(index.writers[at], None if np.isnan(verdicts.score[at]) else rank, verdicts.row(at))
        for rank, at in enumerate(order, 1)
    ]


def search_each(
    questioned: Sequence[Writing], index: Index, top: int | None = None, progress: Progress = silent
) -> Iterator[list[Hit]]:
    """`search` for each writing in turn. Threads share the index, and check for copies side by side."""
    from joblib import cpu_count

    cores = cpu_count()
    with ThreadPoolExecutor(cores) as pool:
        for start in range(0, len(questioned), cores * SEARCHES_A_CORE):
            progress("Ranking", start, len(questioned))
            some = questioned[start : start + cores * SEARCHES_A_CORE]
            yield from pool.map(partial(search, index=index, top=top), some)


def caution(index: Index, questioned: Writing) -> str:
    """Why a hit is weaker than one comparison, with the false hits to expect at this size."""
    size, characters, rate = len(index.writers), characters_of(questioned), _false_same(index, questioned)
    expected, most = (f"{float(f'{size * value:.2g}'):,g}" for value in (rate.rate, rate.high))
    hits = f"about {expected} (at most {most})" if rate.rate else f"at most {most}"
    return (
        "The best of many is weaker evidence than one comparison: someone always ranks first, and the true "
        f"writer may not be here. Among {size:,} who did not write these {characters:,.0f} characters, "
        f"a search gives on average {hits} false “same” hits."
    )


def _false_same(index: Index, questioned: Writing) -> Rate:
    """Against the median writer; for another kind or script, in the population of the best hit."""
    calibration, limits = calibration_of(index.setup), index.setup.settings.limits
    verdicts = judge(questioned, index.lineup, calibration, limits)
    best = verdicts.finding(int(np.argsort(-verdicts.score)[0]))
    if best.reliability and (best.kind, best.script) != ("text", "latin"):
        return best.reliability.false_same
    return reliability_at(calibration, characters_of(questioned), index.characters, limits).false_same
