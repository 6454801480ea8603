"""A signature against specimens. The alternative is an imitation, never a stranger's own hand."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, product

import numpy as np

from samehand.arrays import Floats
from samehand.evidence.fitted import Population
from samehand.evidence.ratio import Covariates, Slope, slope
from samehand.evidence.reliability import bounds_at
from samehand.evidence.scores import Ratio
from samehand.measurement import words
from samehand.measurement.kinds import NAME_CHARACTERS, SIGNATURE
from samehand.measurement.signatures import shape_in
from samehand.measurement.values import Item, Signature
from samehand.methods.signatures import Specimens, complexity, is_tracing, same_name

MOST_SPECIMENS = 30
SURE = 0.9


def signatures_in(item: Item) -> tuple[Signature, ...]:
    """All that may be one, unless the examiner says that the item is of another kind."""
    detail = item.measurement.detail
    return detail.signatures if detail and item.kind in (None, "signature") else ()


def are_specimens(items: Sequence[Item]) -> bool:
    """Whether most of a writer's items are signatures: by their kind, or since they are one name."""
    signed = [item for item in items if signatures_in(item)]
    if 2 * len(signed) <= len(items):
        return False
    sure = [
        item.kind or ((whole := item.measurement.whole) and whole.kinds[SIGNATURE] > SURE) for item in signed
    ]
    shapes = (
        [shape_in(each) for item in signed[:4] for each in signatures_in(item)[:4]] if not all(sure) else []
    )
    return all(sure) or any(same_name(a, b) for a, b in pairwise(shapes))


def name_scores(items: Sequence[Item]) -> Floats:
    """Between specimens: high for one name, low for two, and NaN for an item that holds no signature."""
    shapes = [shape_in(own[0]) if (own := signatures_in(item)) else None for item in items]
    scores = np.full((len(items),) * 2, np.nan)
    for row, column in zip(*np.triu_indices(len(items), 1), strict=True):
        if (first := shapes[row]) and (second := shapes[column]):
            scores[row, column] = scores[column, row] = 3.0 if same_name(first, second) else -1.0
    return scores


def same_words(questioned: Item, known: Sequence[Item]) -> bool:
    """Whether a short questioned writing says what most of the known writing says."""
    mine = questioned.measurement

    def repeats(item: Item) -> bool:
        theirs = item.measurement
        if max(mine.characters, theirs.characters) > NAME_CHARACTERS or not (mine.detail and theirs.detail):
            return False
        if words.same_words(b"".join(mine.detail.forms), b"".join(theirs.detail.forms)):
            return True
        signed = max(part.kinds[SIGNATURE] for part in (mine.whole, theirs.whole) if part) > 1 - SURE
        pairs = product(signatures_in(questioned), signatures_in(item)) if signed else ()
        return any(same_name(shape_in(a), shape_in(b)) for a, b in pairs)

    amounts = [item.measurement.characters for item in known]
    return 2 * sum(amount for amount, item in zip(amounts, known, strict=True) if repeats(item)) >= sum(
        amounts
    )


def traced_specimen(questioned: Signature, known: Sequence[Item]) -> tuple[int, int] | None:
    """The places of the item and the page whose signature matches this one stroke for stroke."""
    found = ((n, each) for n, item in enumerate(known) for each in signatures_in(item))
    return next(
        ((n, each.page) for n, each in found if is_tracing(shape_in(questioned), shape_in(each))), None
    )


@lru_cache(maxsize=64)
def specimens_of(signatures: tuple[Signature, ...]) -> tuple[Specimens, Covariates]:
    shapes = [shape_in(each) for each in signatures[:MOST_SPECIMENS]]
    amounts = np.array([np.median([complexity(shape) for shape in shapes])]), np.array([float(len(shapes))])
    return Specimens(shapes), Covariates(*amounts, *np.zeros((len(Covariates._fields) - 2, 1)))


def signature_ratio(questioned: Signature, known: Sequence[Item], population: Population) -> Ratio:
    """The threshold is the writer's own, since the distance is in units of their specimens' variation."""
    specimens, covariates = specimens_of(tuple(each for item in known for each in signatures_in(item)))
    distance = specimens.distance(shape_in(questioned))
    line = Slope(*(each[0] for each in slope(population.ratio, covariates, covariates)))
    score, amounts = (
        float(line.score(np.array(distance))),
        (float(covariates.characters[0]), float(covariates.samples[0])),
    )
    log10_lr = float(np.clip(score, *bounds_at(population.tables, *amounts)))
    return Ratio(population, distance, line, amounts, round(amounts[1]), score, log10_lr, log10_lr != score)
