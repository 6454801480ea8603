"""From pages and fonts to the writer network."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import torch

from samehand.batch import in_parallel
from samehand.errors import or_raise
from samehand.networks import Network
from samehand.progress import Progress
from samehand.training.bands import Band
from samehand.training.export import exported
from samehand.training.lettering import Lettering
from samehand.training.loop import optimise
from samehand.training.material import Material
from samehand.training.writers.batches import Batches
from samehand.training.writers.network import WriterLearner, WriterNetwork
from samehand.training.writers.projection import daily_features, discriminant, with_projection

STEPS, BATCH = 20_000, 128
LETTERINGS, PROJECTED_LETTERINGS = 4000, 900
LEAST_COLUMNS = 3000
"""Of band, or about 100 characters. The projection is fitted on writers who have so much, if most do."""


def fit(material: Material, steps: int = STEPS) -> bytes:
    real: dict[tuple[str, str], list[Band]] = {}
    for page, band in zip(material.pages, material.bands, strict=True):
        real.setdefault((page.corpus, page.writer), []).append(band)
    named = [each for each in material.of_letterings(_band_of, min(LETTERINGS, steps)) if each]
    scripts, made_up = [script for script, _ in named], [band for _, band in named]
    torch.manual_seed(material.seed)
    learner, batches = (
        WriterLearner(len(real), len(made_up)),
        Batches(list(real.values()), made_up, BATCH, material.seed),
    )
    optimise(learner, batches, steps, "writers", material)
    return finished(learner.network, batches, scripts, steps, material.progress)


def finished(
    network: WriterNetwork, batches: Batches, scripts: Sequence[str], steps: int, progress: Progress
) -> bytes:
    """The trained network in integers, with the projection that is then fitted on its features."""
    columns = exported(network, (batches(steps + n)[0] for n in range(min(steps, 3))), ["features"])
    writers = _with_enough_text(batches.real)
    everyone = list(enumerate([*writers, *([band] for band in batches.made_up[:PROJECTED_LETTERINGS])]))
    job = partial(daily_features, Network(columns), batches.seed)
    real, made_up = np.split(
        np.array(list(or_raise(in_parallel(job, everyone, "Measuring days", progress)))), [len(writers)]
    )
    return with_projection(columns, *discriminant(real, made_up, scripts[: len(made_up)]))


def _with_enough_text(writers: Sequence[Sequence[Band]]) -> list[Sequence[Band]]:
    lengths = [sum(band.levels.shape[1] for band in own) for own in writers]
    least = min(LEAST_COLUMNS, float(np.median(lengths)))
    return [own for own, length in zip(writers, lengths, strict=True) if length >= least]


def _band_of(lettering: Lettering) -> tuple[str, Band] | None:
    return (
        None
        if lettering.kind == "signature"
        else (f"{lettering.script} {lettering.kind}", Band.of_lettering(lettering))
    )
