"""A questioned signature among the specimens, or a copy beside what it matches, and how they align."""

from collections.abc import Sequence
from itertools import accumulate

import cv2
import numpy as np

from samehand.arrays import Floats
from samehand.evidence.explain.values import Counterpart, Form, Place, Superimposition
from samehand.evidence.finding import Finding
from samehand.evidence.samples import SortedSamples
from samehand.evidence.signatures import MOST_SPECIMENS, signatures_in, specimens_of
from samehand.evidence.writing import Writing
from samehand.ink.values import Box, Ink
from samehand.measurement.copies import copy_laid_over
from samehand.measurement.signatures import shape_in
from samehand.measurement.values import Item, Signature
from samehand.methods.signatures import is_tracing, laid_over
from samehand.methods.signatures.matching import matched

MOST_PLACES = 5


def superimpose(
    finding: Finding,
    writings: tuple[Writing, Writing],
    samples: SortedSamples,
    inks: tuple[Sequence[Ink], Sequence[Ink]],
) -> Superimposition | None:
    """None unless the finding is a copy, or gives a ratio for a signature."""
    (item,), known = writings[0].items, writings[1].items
    if finding.kind == "signature" and (finding.copy or finding.log10_lr is not None):
        return _signatures(item, known, samples, finding.copy) if signatures_in(item) else None
    if not finding.copy:
        return None
    owner = [each for each in known for _ in each.measurement.pages][finding.copy[1]]
    first, second = (side[place] for side, place in zip(inks, finding.copy, strict=True))
    flips = item.measurement.flips[0][0], owner.measurement.flips[0][0]
    if (matrix := copy_laid_over(first, second, flips)) is None:
        return None
    counterpart = Counterpart(Form(finding.copy[1], second.box, second.box.corners), _stated(matrix))
    return Superimposition(Form(finding.copy[0], first.box, first.box.corners), (counterpart,), 0, True)


def _signatures(
    item: Item, known: Sequence[Item], samples: SortedSamples, copy: tuple[int, int] | None
) -> Superimposition:
    """The specimens are those that the judge took: of one hand, and each once."""
    own = signatures_in(item)[0]
    shape, starts = (
        shape_in(own),
        list(accumulate((len(each.measurement.pages) for each in known), initial=0)),
    )
    original = int(np.searchsorted(starts, copy[1], "right")) - 1 if copy else None
    hand = 0 if original is None else samples.groups[original]
    held = [
        (starts[n] + each.page, each)
        for n, sample in enumerate(known)
        if n == original or (samples.groups[n] == hand and n not in (*samples.repeats, *samples.unusable))
        for each in signatures_in(sample)
    ]
    traced = [n for n, (_, each) in enumerate(held) if copy and is_tracing(shape, shape_in(each))]
    held = held if traced else held[:MOST_SPECIMENS]
    counterparts = []
    for sample, each in held:
        matrix = np.vstack([laid_over(shape, shape_in(each)), (0, 0, 1)])
        matrix = _from_corner(own.box) @ matrix @ np.linalg.inv(_from_corner(each.box))
        counterparts.append(Counterpart(_form(sample, each), _stated(matrix)))
    costs = [sum(match.mean for match in matched(shape, shape_in(each))) for _, each in held]
    closest = min(traced or range(len(held)), key=costs.__getitem__)
    places = [] if copy else specimens_of(tuple(each for _, each in held))[0].outside_range(shape)
    outside = tuple(
        Place(round(own.box.x + each.x, 1), round(own.box.y + each.y, 1), round(each.radius, 1))
        for each in places[:MOST_PLACES]
    )
    return Superimposition(_form(own.page, own), tuple(counterparts), closest, bool(copy), outside)


def _form(sample: int, signature: Signature) -> Form:
    mask = np.asarray(cv2.imdecode(np.frombuffer(signature.picture, np.uint8), cv2.IMREAD_GRAYSCALE))
    hull = cv2.convexHull(cv2.findNonZero(mask)).reshape(-1, 2) + signature.box[:2]
    return Form(sample, Box(*map(int, signature.box)), tuple((float(x), float(y)) for x, y in hull))


def _from_corner(box: Box) -> Floats:
    return np.array([[1, 0, box.x], [0, 1, box.y], [0, 0, 1]], np.float64)


def _stated(matrix: Floats) -> tuple[float, ...]:
    return tuple(float(f"{each:.7g}") for each in (matrix / matrix[2, 2]).ravel())
