"""From pages and fonts to the ink network."""

from copy import copy
from functools import partial

import torch

from samehand.batch import in_parallel
from samehand.corpus import by_writer
from samehand.errors import InputError, or_raise
from samehand.training.export import exported
from samehand.training.ink.composites import Batches
from samehand.training.ink.network import OUTPUTS, InkLearner
from samehand.training.ink.stock import Stock, emblems_in, handwriting_of, words_in_type
from samehand.training.loop import optimise
from samehand.training.material import Material

STEPS, BATCH = 16_000, 12
LETTERINGS, TYPES = 1000, 1500
"""Made-up writers and fonts' samples in the stock, for a full run."""


def fit(material: Material, steps: int = STEPS) -> bytes:
    fonts, seed, progress = material.fonts, material.seed, material.progress
    if not fonts.have_hands:
        raise InputError(
            "The ink network needs the fonts that the developers' guide lists; name their folders"
        )
    types = in_parallel(
        partial(words_in_type, fonts, seed), range(min(TYPES, steps)), "Setting type", progress
    )
    stock = Stock(
        material.of_inks(
            handwriting_of, [own[0] for own in by_writer(material.pages).values()], "Cutting out ink"
        ),
        material.of_letterings(copy, min(LETTERINGS, steps)),
        list(or_raise(types)),
        emblems_in(fonts),
    )
    torch.manual_seed(seed)
    learner, batches = InkLearner(), Batches(stock, BATCH, seed)
    optimise(learner, batches, steps, "ink", material)
    return exported(learner.network, (batches(steps + n)[0] for n in range(min(steps, 12))), OUTPUTS)
