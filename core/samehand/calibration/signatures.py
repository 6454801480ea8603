"""Trials of signatures: a writer's own and skilled imitations, against one to twelve specimens."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from samehand.arrays import Floats
from samehand.calibration.fitting import POWER, Compared, fit_ratio, unfitted
from samehand.calibration.tables import tabulate
from samehand.calibration.trials import Block, Judged, TrialSet, joined
from samehand.calibration.variants import WHOLE
from samehand.evidence.fitted import RatioModel, Tables
from samehand.evidence.ratio import SIGNATURE_TERMS, Covariates, evened
from samehand.evidence.signatures import signatures_in, specimens_of
from samehand.measurement.signatures import shape_in

SPECIMENS = 1, 2, 3, 6, 12
DRAWS = 3
"""Of each number of specimens from each writer's."""
FALSE_SAME = 0.005
"""Of the imitations: what is aimed at in the worst set, so that 1% holds on others too."""
ATTEMPTS = 4
"""Imitations that count as one, since a forger makes several."""


@dataclass(frozen=True, eq=False)
class SignatureFitter:
    trial_set: TrialSet
    random: np.random.Generator

    @cached_property
    def _drawn(self) -> list[tuple[Block, Covariates]]:
        trial_set, drawn = self.trial_set, []
        for writer in np.unique(trial_set.writers):
            own = [
                n
                for n in np.flatnonzero(trial_set.writers == writer).tolist()
                if trial_set.pages[n].source.authorship != "disguised"
            ]
            sides = {n: trial_set.side([n], WHOLE) for n in own}
            genuine = [
                n
                for n in own
                if trial_set.pages[n].source.authorship == "genuine"
                and signatures_in(sides[n].writing.items[0])
            ]
            for place, count in enumerate(SPECIMENS):
                for _ in range(DRAWS if count < len(genuine) else 0):
                    known = trial_set.side(self.random.permutation(genuine)[:count].tolist(), WHOLE)
                    covariates = specimens_of(
                        tuple(each for item in known.writing.items for each in signatures_in(item))
                    )[1]
                    drawn.append(
                        (
                            Block([sides[n] for n in own if n not in known.pages], [known], (0, place)),
                            covariates,
                        )
                    )
        return drawn

    @cached_property
    def axes(self) -> tuple[Floats, Floats]:
        """The complexity of the simpler and of the more complex half of the signatures, and the specimens."""
        halves = np.quantile([covariates.characters for _, covariates in self._drawn], (0.25, 0.75))
        return halves * (1, 1.001), np.array(SPECIMENS, np.float64)

    @cached_property
    def blocks(self) -> list[Block]:
        middle = np.median([covariates.characters for _, covariates in self._drawn])
        return [
            block._replace(cell=(int(own.characters[0] > middle), block.cell[1]))
            for block, own in self._drawn
        ]

    @cached_property
    def _compared(self) -> Compared:
        parts = []
        for number, block in enumerate(self.blocks):
            specimens = specimens_of(
                tuple(each for item in block.known[0].writing.items for each in signatures_in(item))
            )[0]
            found = [signatures_in(side.writing.items[0]) for side in block.questioned]
            distances = np.array([specimens.distance(shape_in(own[0])) for own in found if len(own) == 1])
            trials = self.trial_set.trials_of(block)[1].take(np.array([len(own) == 1 for own in found]))
            parts.append((trials, np.full((len(distances), 2), number), distances))
        trials_, *others = zip(*parts, strict=True)
        return Compared(joined(trials_), *map(np.concatenate, others))

    def fit(self, left_out: Collection[int] = ()) -> RatioModel:
        trials, rows, distances = self._compared
        rest = ~np.isin(trials.known, list(left_out))
        imitated = evened(distances[rest & ~trials.same], POWER)
        covariates = Covariates(*np.concatenate([own for _, own in self._drawn], axis=1))
        model = unfitted(
            None,
            float(imitated.mean()),
            float(imitated.std()),
            float(covariates.characters.max()),
            len(SIGNATURE_TERMS),
        )
        return fit_ratio(
            model,
            Compared(trials._replace(cells=trials.cells * (0, 1)).take(rest), rows[rest], distances[rest]),
            lambda _: covariates,
            -1,
            FALSE_SAME,
        )


def tabulated(judged: Judged, axes: tuple[Floats, Floats], sets: Sequence[str]) -> Tables:
    def imitations(cell: Judged) -> int:
        return int(np.count_nonzero(~cell.trials.same)) // (DRAWS * ATTEMPTS)

    # Half of the writers are too few to bound a ratio, so the bounds follow the specimens alone.
    together = judged._replace(trials=judged.trials._replace(cells=judged.trials.cells * (0, 1)))
    bounds = tabulate(together, axes, sets, imitations, symmetric=False).bounds
    return replace(tabulate(judged, axes, sets, imitations, symmetric=False), bounds=bounds)
