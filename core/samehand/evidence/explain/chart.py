"""The comparison chart: questioned letter forms, each beside the closest known form of the same letters."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from samehand.arrays import Floats, Integers, Mask
from samehand.evidence.explain.background import Background, load_background
from samehand.evidence.explain.forms import Forms, find_forms
from samehand.evidence.explain.values import Chart, Pair
from samehand.ink.values import Ink
from samehand.progress import Progress, silent

MATCH = 0.31
"""Up to this distance two forms look like one letter made in one way."""
HABIT = 0.24
"""Questioned forms that lie this close are charted once, and so are any that match and spell the same."""
SAME_LETTERS = 0.7
"""The least cosine between two forms' `letters`, at each place, at which they are taken to spell the same."""
BROADER = 1.5
"""A form that is so many times as broad as another holds more letters."""
BLOCK = 2048
"""Forms compared at a time, which bounds the memory."""


class _Described(NamedTuple):
    """Some forms, in the background's terms."""

    shapes: Floats
    letters: Floats
    breadths: Floats

    def at(self, which: Integers | slice) -> "_Described":
        return _Described(*(each[which] for each in self))


def make_chart(
    questioned: Sequence[Ink],
    known: Sequence[Ink],
    background: Background | None = None,
    progress: Progress = silent,
) -> Chart:
    """Which forms are sought depends on the questioned pages and the background, never on the known."""
    background = background or load_background()
    writers = len(background.forms)
    known_forms = []
    for sample, ink in enumerate(known):
        progress("Finding known letter forms", sample, len(known))
        known_forms.append(find_forms(ink))
    sizes = [len(forms.shapes) for forms in known_forms]
    if not sum(sizes):
        return Chart((), (), writers)
    offered = _joined([_described(forms, background) for forms in known_forms])
    samples = np.repeat(np.arange(len(known)), sizes)
    firsts = np.cumsum(sizes) - sizes

    pairs, every_rank, habits = [], list[int](), offered.at(slice(0))
    in_habits: dict[Pair, int] = {}
    for sample, ink in enumerate(questioned):
        progress("Matching letter forms", sample, len(questioned))
        forms = find_forms(ink)
        own = _described(forms, background)
        others = _closest_of_each(own.shapes, background.forms)
        recurrence, repeats = _recurrence(own.shapes, forms)
        characteristic = np.argsort(recurrence / np.median(others, axis=1), kind="stable")
        chosen = _distinct(forms, own, characteristic, habits)
        habits = _joined([habits, own.at(chosen)])
        closest, distances, nearest = _closest(own.at(chosen), offered)
        ranks = _ranks(own.shapes[chosen], nearest, len(samples), background)
        every_rank += ranks.tolist()
        # A like shape whose letters are in doubt is no match, but it forbids calling the form a difference.
        paired = (distances <= MATCH) | (np.isfinite(distances) & (nearest > MATCH))
        for row in np.flatnonzero(paired):
            index, source = chosen[row], int(samples[closest[row]])
            form = forms.form(index, sample)
            pairs.append(
                Pair(
                    key=f"{ink.file}:{ink.page}:{','.join(map(str, form.box))}",
                    questioned=form,
                    known=known_forms[source].form(closest[row] - firsts[source], source),
                    distance=round(float(distances[row]), 4),
                    shared_by=int(np.count_nonzero(others[index] <= MATCH)),
                    rank=int(ranks[row]),
                    repeats=int(repeats[index]),
                )
            )
            in_habits[pairs[-1]] = len(habits.shapes) - len(chosen) + int(row)
    pairs = list(_each_known_once(pairs))
    matched = [pair for pair in pairs if pair.distance <= MATCH]
    unmatched = [pair for pair in pairs if pair.distance > MATCH]
    matched.sort(key=lambda pair: (pair.shared_by, pair.rank, pair.distance))
    # A habit that the known writer lacks says more than a form made once, which may be a slip.
    unmatched.sort(key=lambda pair: (-pair.rank * np.log2(2 + pair.repeats) ** 2, -pair.distance))
    middle = int(np.ceil(np.median(every_rank))) if every_rank else None
    alike, otherwise = (
        _each_spelling_once(own, habits.at(np.array([in_habits[pair] for pair in own], np.intp)))
        for own in (matched, unmatched)
    )
    return Chart(alike, otherwise, writers, len(every_rank), middle)


def _described(forms: Forms, background: Background) -> _Described:
    return _Described(background.compact(forms.shapes), forms.letters, forms.breadths)


def _joined(parts: Sequence[_Described]) -> _Described:
    return _Described(*(np.concatenate(each) for each in zip(*parts, strict=True)))


def _spell_the_same(sought: _Described, offered: _Described) -> Mask:
    cosines = (sought.letters.transpose(1, 0, 2) @ offered.letters.transpose(1, 2, 0)).min(axis=0)
    ratios = np.abs(np.log(sought.breadths)[:, None] - np.log(offered.breadths))
    same: Mask = (cosines >= SAME_LETTERS) & (ratios <= np.log(BROADER))
    return same


def _each_known_once(pairs: Sequence[Pair]) -> Iterator[Pair]:
    """Where pairs show mostly the same known ink, the closest stays."""
    shown: dict[int, list[Pair]] = {}
    for pair in sorted(pairs, key=lambda pair: pair.distance):
        box, earlier = pair.known.box, shown.setdefault(pair.known.sample, [])
        shared = ((box.overlap(each.known.box), each.known.box) for each in earlier)
        if not any(part and 2 * part.area > max(box.area, other.area) for part, other in shared):
            earlier.append(pair)
            yield pair


def _each_spelling_once(pairs: Sequence[Pair], forms: _Described) -> tuple[Pair, ...]:
    kept = _firsts(_spell_the_same(forms, forms))
    return tuple(pair for pair, first in zip(pairs, kept, strict=True) if first)


def _firsts(alike: Mask) -> Mask:
    """The rows that are like no kept row before them, and like no column beyond the rows."""
    kept = np.arange(alike.shape[1]) >= len(alike)
    for row, others in enumerate(alike):
        kept[row] = not (others & kept).any()
    return kept[: len(alike)]


def _squared(sought: Floats, offered: Floats) -> Floats:
    squared: Floats = sought @ (-2 * offered.T)
    squared += (offered**2).sum(axis=1)
    squared += (sought**2).sum(axis=1, keepdims=True)
    return squared


def _closest(sought: _Described, offered: _Described) -> tuple[Integers, Floats, Floats]:
    """The closest form that spells the same and its distance, which is infinite if none does; and the
    distance to the closest of any letters, which is all that is known of the background writers."""
    count = len(sought.shapes)
    closest, least, of_any = np.zeros(count, np.intp), np.full(count, np.inf), np.full(count, np.inf)
    for start in range(0, len(offered.shapes), BLOCK):
        block = offered.at(slice(start, start + BLOCK))
        squared = _squared(sought.shapes, block.shapes)
        of_any = np.minimum(of_any, squared.min(axis=1))
        squared[~_spell_the_same(sought, block)] = np.inf
        nearest = squared.min(axis=1)
        closest = np.where(nearest < least, start + squared.argmin(axis=1), closest)
        least = np.minimum(least, nearest)
    return closest, np.sqrt(least.clip(0)), np.sqrt(of_any.clip(0))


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


def _distinct(forms: Forms, own: _Described, preferred: Integers, earlier: _Described) -> Integers:
    """Forms that share no ink, and one of each habit that no `earlier` page has."""
    taken, apart = np.zeros(len(forms.starts), np.bool_), []
    for index in preferred:
        pieces = slice(*forms.pieces[index])
        if not taken[pieces].any():
            taken[pieces] = True
            apart.append(index)
    candidates = own.at(np.array(apart, np.intp))
    rivals = _joined([candidates, earlier])
    squared = _squared(candidates.shapes, rivals.shapes)
    alike = (squared <= HABIT**2) | ((squared <= MATCH**2) & _spell_the_same(candidates, rivals))
    return np.array(apart, np.intp)[_firsts(alike)]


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
