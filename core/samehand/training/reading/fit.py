"""From pages and fonts to the line network."""

import torch

from samehand.corpus import CorpusPage
from samehand.ink.description import Kind
from samehand.training.bands import Band
from samehand.training.export import exported
from samehand.training.lettering import Lettering
from samehand.training.loop import optimise
from samehand.training.material import Material
from samehand.training.reading.batches import Batches, Source
from samehand.training.reading.network import OUTPUTS, LineLearner

STEPS, BATCH = 16_000, 96
LETTERINGS = 5000
CONTENTS: dict[str, tuple[str, Kind]] = {"chinese": ("han", "text"), "numerals": ("latin", "digits")}
"""The corpora, by their folders' names, that hold something other than text in Latin script."""


def fit(material: Material, steps: int = STEPS) -> bytes:
    sources = [_real(page, band) for page, band in zip(material.pages, material.bands, strict=True)]
    sources += material.of_letterings(_made_up, min(LETTERINGS, steps))
    torch.manual_seed(material.seed)
    learner, batches = LineLearner(), Batches(sources, BATCH, material.seed)
    optimise(learner, batches, steps, "lines", material)
    return exported(learner.network, (batches(steps + n)[0] for n in range(min(steps, 4))), OUTPUTS)


def _real(page: CorpusPage, band: Band) -> Source:
    return Source(band, *CONTENTS.get(page.corpus, ("latin", "text")), real=True)


def _made_up(lettering: Lettering) -> Source:
    return Source(Band.of_lettering(lettering), lettering.script, lettering.kind, real=False)
