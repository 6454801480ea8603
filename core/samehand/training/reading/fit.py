"""Fits both resources in one pass over the training pages."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import msgspec
import numpy as np

from samehand.arrays import Integers
from samehand.batch import in_parallel
from samehand.corpus import CorpusPage, read_ink
from samehand.errors import InputError
from samehand.files import replacing, write_file
from samehand.ink.characters import ESTIMATOR_PATH
from samehand.ink.layout.upright import WEIGHTS_PATH
from samehand.progress import Progress, silent
from samehand.training.reading.characters import Counted, counted_variants, fit_estimator
from samehand.training.reading.labels import Label, matched, read_labels
from samehand.training.reading.upright import fit_weights, upright_passages

SURE_MATCH = 0.6
"""The overlap from which a found line is taken to hold its label's characters."""


def fit_reading(
    pages: Sequence[CorpusPage],
    out: Path,
    seed: int = 0,
    cache: Path | None = None,
    progress: Progress = silent,
) -> None:
    """Writes `characters.json` and `upright.npy` into the folder `out`, from pages of two folds or more.

    A page teaches counting by its lines in its corpus's `lines.tsv`, or else by its own characters.
    """
    corpora = [page.path.parents[page.name.count("/")] for page in pages]
    labels = {corpus: read_labels(corpus) for corpus in set(corpora)}
    items = [(number, page, labels[corpora[number]].get(page.name, [])) for number, page in enumerate(pages)]
    counted: list[Counted] = []
    passages: list[Integers] = []
    for result in in_parallel(partial(_examples, seed, cache), items, "Counting strokes", progress):
        if not isinstance(result, InputError):
            counted += result[0]
            passages += result[1]
    if len({sample.fold for sample in counted}) < 2 or not passages:
        raise InputError(
            "Fitting the count of characters needs pages with known counts in at least two folds"
        )
    write_file(out / ESTIMATOR_PATH.name, msgspec.json.encode(fit_estimator(counted, seed)) + b"\n")
    with replacing(out / WEIGHTS_PATH.name) as file:
        np.save(file, fit_weights(passages))


def _examples(
    seed: int, cache: Path | None, item: tuple[int, CorpusPage, list[Label]]
) -> tuple[list[Counted], list[Integers]]:
    number, page, labels = item
    ink = read_ink(page, cache)
    if not ink.lines:
        return [], []
    texts = [([line.mask], label.characters) for label, line in matched(labels, ink.lines, SURE_MATCH)]
    if not labels:
        texts = [([line.mask for line in ink.lines], page.characters or 0)]
    random = np.random.default_rng([seed, number])
    counted = [
        each for masks, count in texts if count for each in counted_variants(masks, count, page.fold, random)
    ]
    return counted, upright_passages(ink.mask(), random)
