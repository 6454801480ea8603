"""The comparison chart: each questioned letter form, its closest known form, and how much that means."""

from collections.abc import Sequence

import numpy as np

from samehand.arrays import Floats, Integers
from samehand.evidence.explain.background import Background, load_background
from samehand.evidence.explain.forms import Forms, find_forms
from samehand.evidence.explain.values import Chart, Pair
from samehand.ink.values import Ink
from samehand.progress import Progress, silent

MATCH = 0.31
"""Up to this distance two forms look like one letter made in one way."""
HABIT = 0.24
"""Forms of one page that lie this close are charted once."""
BLOCK = 2048
"""Forms compared at a time, which bounds the memory."""


def make_chart(
    questioned: Sequence[Ink],
    known: Sequence[Ink],
    background: Background | None = None,
    progress: Progress = silent,
) -> Chart:
    """Which forms are charted depends on the questioned page and the background, never on the known."""
    background = background or load_background()
    writers = len(background.forms)
    known_forms = []
    for sample, ink in enumerate(known):
        progress("Finding known letter forms", sample, len(known))
        known_forms.append(find_forms(ink))
    sizes = [len(forms.shapes) for forms in known_forms]
    if not sum(sizes):
        return Chart((), (), writers)
    offered = background.compact(np.concatenate([forms.shapes for forms in known_forms]))
    samples = np.repeat(np.arange(len(known)), sizes)
    firsts = np.cumsum(sizes) - sizes

    pairs = []
    for sample, ink in enumerate(questioned):
        progress("Matching letter forms", sample, len(questioned))
        forms = find_forms(ink)
        sought = background.compact(forms.shapes)
        others = _closest_of_each(sought, background.forms)
        recurrence, repeats = _recurrence(sought, forms)
        characteristic = np.argsort(recurrence / np.median(others, axis=1), kind="stable")
        chosen = _distinct(forms, sought, characteristic)
        closest, distances = _closest(sought[chosen], offered)
        ranks = _ranks(sought[chosen], distances, len(offered), background)
        for index, match, distance, rank in zip(chosen, closest, distances, ranks, strict=True):
            form, source = forms.form(index, sample), int(samples[match])
            pairs.append(
                Pair(
                    key=f"{ink.file}:{ink.page}:{','.join(map(str, form.box))}",
                    questioned=form,
                    known=known_forms[source].form(match - firsts[source], source),
                    distance=round(float(distance), 4),
                    shared_by=int(np.count_nonzero(others[index] <= MATCH)),
                    rank=int(rank),
                    repeats=int(repeats[index]),
                )
            )
    matched = [pair for pair in pairs if pair.distance <= MATCH]
    unmatched = [pair for pair in pairs if pair.distance > MATCH]
    matched.sort(key=lambda pair: (pair.shared_by, pair.rank, pair.distance))
    # A habit that the known writer lacks says more than a form made once, which may be a slip.
    unmatched.sort(key=lambda pair: (-pair.rank * np.log2(2 + pair.repeats) ** 2, -pair.distance))
    return Chart(tuple(matched), tuple(unmatched), writers)


def _squared(sought: Floats, offered: Floats) -> Floats:
    squared: Floats = sought @ (-2 * offered.T)
    squared += (offered**2).sum(axis=1)
    squared += (sought**2).sum(axis=1, keepdims=True)
    return squared


def _closest(sought: Floats, offered: Floats) -> tuple[Integers, Floats]:
    closest, least = np.zeros(len(sought), np.intp), np.full(len(sought), np.inf)
    for start in range(0, len(offered), BLOCK):
        squared = _squared(sought, offered[start : start + BLOCK])
        nearest = squared.min(axis=1)
        closest = np.where(nearest < least, start + squared.argmin(axis=1), closest)
        least = np.minimum(least, nearest)
    return closest, np.sqrt(least.clip(0))


def _closest_of_each(sought: Floats, writers: Floats) -> Floats:
    """Forms x writers: the distance to each writer's closest form."""
    least = np.column_stack([_squared(sought, forms).min(axis=1) for forms in writers])
    distances: Floats = np.sqrt(least.clip(0))
    return distances


def _recurrence(sought: Floats, forms: Forms) -> tuple[Floats, Integers]:
    """For each form, the distance to the closest elsewhere on its page, and at how many places it recurs."""
    least, repeats = np.empty(len(sought)), np.empty(len(sought), np.intp)
    first, end = forms.pieces.T
    for start in range(0, len(sought), BLOCK):
        block = slice(start, start + BLOCK)
        squared = _squared(sought[block], sought)
        squared[(first[block, None] < end) & (end[block, None] > first)] = 1.0
        least[block] = squared.min(axis=1)
        for row, alike in enumerate(squared <= MATCH**2, start):
            repeats[row] = alike.any() + np.count_nonzero(first[alike][1:] >= end[alike][:-1])
    return np.sqrt(least.clip(0)), repeats


def _distinct(forms: Forms, sought: Floats, preferred: Integers) -> Integers:
    """Forms that share no ink, and one of each habit."""
    taken = np.zeros(len(forms.starts), np.bool_)
    chosen: list[int] = []
    for index in preferred:
        pieces = slice(*forms.pieces[index])
        if not taken[pieces].any():
            taken[pieces] = True
            if not (np.linalg.norm(sought[chosen] - sought[index], axis=1) <= HABIT).any():
                chosen.append(index)
    return np.array(chosen, np.intp)


def _ranks(sought: Floats, distances: Floats, known_forms: int, background: Background) -> Integers:
    """The known writer's place among the background writers, had all written as much.

    More text holds closer forms by chance alone. Background writers are cut to a shorter known text; against
    a text k times as long as theirs, a share p of them that comes closer counts as 1 - (1 - p)^k.
    """
    writers, each = background.forms.shape[:2]
    closer = (_closest_of_each(sought, background.forms[:, :known_forms]) < distances[:, None]).sum(axis=1)
    share = 1 - (1 - (closer + 0.5) / (writers + 1)) ** max(1.0, known_forms / each)
    ranks: Integers = np.ceil(share * (writers + 1)).astype(np.intp)
    return ranks
