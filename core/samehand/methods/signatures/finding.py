"""Sorts the ink of a page's signatures into whole signatures.

Strokes belong together while the paper between them is narrow for their height. Closer signatures are still
parted if they repeat one design, as on a specimen sheet. The lines' own limits are ignored.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from scipy.cluster.hierarchy import DisjointSet
from scipy.sparse import coo_array
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial import Delaunay, KDTree

from samehand.arrays import Floats, Integers
from samehand.ink.values import Box, Line, mask_of
from samehand.methods.signatures.matching import matched
from samehand.methods.signatures.names import same_name
from samehand.methods.signatures.shape import Shape, complexity, shape_of

POINTS = 8000
"""About as many stand for a page's ink."""
UPRIGHT, ROWS_FIRST = 3.0, 12.0
"""How many times more a gap counts downwards than across."""
GAP = 1.9
"""The widest gap inside a signature, in heights of its writing."""
STRAY = 0.04
"""Of the fullest line's ink."""
SPECK = 0.02
"""A stroke with under this share of a usual stroke's ink joins nothing together."""
SCRAP = 0.25
"""A group with under this share of a usual group's ink is part of a neighbour, if one is near."""
SCRAP_GAP = 4.0
"""That nearness, in the neighbour's heights."""
DASH = 0.3
"""A group with under this share of the usual height is an underline, however long."""
CUTS = 40
"""The widest gaps of a group that are tried as limits between repeated signatures."""
REPEAT = 0.35
"""The greatest usual cost between repeats. Two words of one name cost more."""
SIMPLEST = 10
"""Parts of less complexity are letters, which do repeat within a signature."""

Link = tuple[float, int, int]
"""A gap, and the strokes on its two sides."""
Group = frozenset[int]


@dataclass(frozen=True, eq=False)
class _Strokes:
    """The connected pieces of each line, numbered through the page."""

    lines: Sequence[Line]
    labels: list[Integers]
    """For each line, its pixels' strokes, and -1 on paper."""
    line: Integers
    points: list[Floats]
    """For each stroke, some of its pixels on the page: N x 2."""
    ink: Floats

    def points_of(self, group: Group) -> Floats:
        return np.concatenate([self.points[stroke] for stroke in sorted(group)])

    def ink_of(self, group: Group) -> float:
        return float(self.ink[list(group)].sum())

    def height(self, group: Group) -> float:
        """Across the writing's own slope, which is taken to be under 45 degrees."""
        x, y = (points := self.points_of(group)).T - points.mean(axis=0)[:, None]
        slope = np.clip(x @ y / (x @ x + y @ y + 1), -1, 1)
        return float(4 * np.std(y - slope * x))

    def lines_of(self, group: Group) -> tuple[Line, ...]:
        members = list(group)
        kept = (self.lines[n].keeping(self._keep(n, members)) for n in np.unique(self.line[members]))
        return tuple(line for line in kept if line)

    def shape(self, group: Group) -> Shape:
        lines = self.lines_of(group)
        return shape_of(mask_of(lines, Box.around([line.box for line in lines])))

    def _keep(self, line: int, members: list[int]) -> np.ndarray:
        """All but the other groups' ink, so that the grey around these strokes stays."""
        kept = np.zeros(len(self.ink) + 1, np.bool_)
        kept[[*members, -1]] = True
        return np.asarray(kept[self.labels[line]])


def find_signatures(lines: Sequence[Line]) -> list[tuple[Line, ...]]:
    """The lines grouped and cut into signatures, in reading order. An uncut line stays the same object.

    Two signatures whose ink touches within one line are not parted.
    """
    if not (inked := without_strays(lines)):
        return []
    strokes = _strokes_of(inked)
    large = strokes.ink >= SPECK * _usual(strokes.ink, strokes.ink)
    members = np.flatnonzero(large).tolist()
    groups = [part for group in _joined(strokes, members) for part in _parted(strokes, group)]
    groups = _with_scraps(strokes, groups, np.flatnonzero(~large).tolist())
    return [strokes.lines_of(group) for group in _in_reading_order(strokes, groups)]


def without_strays(lines: Sequence[Line]) -> list[Line]:
    """Less the lines of next to no ink that lie far from all others, such as a scrap of print."""
    least = STRAY * max((line.area for line in lines), default=0)
    reaches = [line.box.padded(line.box.height) for line in lines if line.area > least]
    return [line for line in lines if line.area and any(line.box.overlap(reach) for reach in reaches)]


def _strokes_of(lines: Sequence[Line]) -> _Strokes:
    step = max(sum(line.area for line in lines) // POINTS, 1)
    labels, owners, points, ink = [], list[int](), list[Floats](), list[int]()
    for number, line in enumerate(lines):
        found = cv2.connectedComponents(line.mask.astype(np.uint8))[1].astype(np.int32)
        labels.append(np.where(line.mask, found + (len(points) - 1), -1))
        pixels, stroke = np.argwhere(line.mask)[:, ::-1] + line.box[:2], found[line.mask]
        counts = np.bincount(stroke)[1:]
        for own in np.split(pixels[np.argsort(stroke, kind="stable")], np.cumsum(counts)[:-1]):
            points.append(own[::step].astype(np.float64))
        owners += [number] * len(counts)
        ink += counts.tolist()
    return _Strokes(lines, labels, np.array(owners), points, np.array(ink, np.float64))


def _usual(values: Floats, ink: Floats) -> float:
    """The median over the ink."""
    return float(np.quantile(values, 0.5, weights=ink, method="inverted_cdf"))


def _links(strokes: _Strokes, members: list[int], upright: float) -> list[Link]:
    """The minimum spanning tree of the strokes, narrowest gap first."""
    points = strokes.points_of(frozenset(members)) * (1, upright)
    owner = np.repeat(members, [len(strokes.points[stroke]) for stroke in members])
    a: Integers
    b: Integers
    if len(points) > 3:
        corners = Delaunay(points, qhull_options="QJ").simplices
        a, b = corners.ravel(), np.roll(corners, 1, axis=1).ravel()
    else:
        a, b = np.triu_indices(len(points), 1)
    gaps = np.linalg.norm(points[a] - points[b], axis=1) + 1e-3
    order = np.argsort(gaps, kind="stable")
    pairs, first = np.unique((owner[a] * len(strokes.ink) + owner[b])[order], return_index=True)
    graph = coo_array((gaps[order][first], np.divmod(pairs, len(strokes.ink))), (len(strokes.ink),) * 2)
    tree = minimum_spanning_tree(graph.tocsr()).tocoo()
    return sorted(zip(tree.data.tolist(), tree.row.tolist(), tree.col.tolist(), strict=True))


def _joined(strokes: _Strokes, members: list[int]) -> list[Group]:
    sets, links = DisjointSet(members), _links(strokes, members, UPRIGHT)
    heights = {stroke: strokes.height(frozenset([stroke])) for stroke in members}
    before = 0
    while before != sets.n_subsets:
        before = sets.n_subsets
        for gap, a, b in links:
            if not sets.connected(a, b) and gap < GAP * max(heights[sets[a]], heights[sets[b]]):
                taller = max(heights[sets[a]], heights[sets[b]])
                sets.merge(a, b)
                # Rows that run together are no taller writing, and must not draw in the whole page.
                heights[sets[a]] = min(strokes.height(frozenset(sets.subset(a))), 1.25 * taller)
    return [frozenset(group) for group in sets.subsets()]


def _parted(strokes: _Strokes, group: Group) -> list[Group]:
    """The group cut where that gives the most repeats of one design; whole if no cut gives any."""
    shape = cache(strokes.shape)
    best, most = [group], 0
    # Rows can be closer than a signature's words, so the gaps are also ranked with rows first.
    for upright in (UPRIGHT, ROWS_FIRST):
        for parts in _cuts(strokes, group, upright):
            if complexity(shape(parts[0])) < SIMPLEST:
                break
            if (repeats := _repeats([shape(part) for part in parts])) > most:
                best, most = parts, repeats
    return best


def _cuts(strokes: _Strokes, group: Group, upright: float) -> Iterator[list[Group]]:
    """Ever more parts of like size, the largest first, by cutting at ever narrower gaps."""
    links, count = _links(strokes, sorted(group), upright), 1
    for cuts in range(1, min(CUTS, len(links)) + 1):
        sets = DisjointSet(sorted(group))
        for _, a, b in links[:-cuts]:
            sets.merge(a, b)
        ink = {min(part): strokes.ink_of(frozenset(part)) for part in sets.subsets()}
        main = [stroke for stroke in ink if ink[stroke] > 0.4 * max(ink.values())]
        if len(main) == count or sum(ink[stroke] for stroke in main) < 0.8 * sum(ink.values()):
            continue
        count = len(main)
        for _, a, b in links[-cuts:]:
            if not {sets[a], sets[b]} <= {sets[stroke] for stroke in main}:
                sets.merge(a, b)
        yield sorted(map(frozenset, sets.subsets()), key=strokes.ink_of, reverse=True)


def _repeats(shapes: list[Shape]) -> int:
    """How many repeat one of two of middling ink, less three for each that does not."""
    best = 0
    for model in shapes[(len(shapes) - 1) // 2 :][:2]:
        alike = [shape for shape in shapes if shape is not model and same_name(shape, model)]
        if len(alike) - 3 * (len(shapes) - 1 - len(alike)) > best:
            costs = np.array([sum(match.mean for match in matched(shape, model)) / 2 for shape in alike])
            count = int(np.sum(costs < 1.5 * np.median(costs))) if np.median(costs) < REPEAT else 0
            best = max(best, count - 3 * (len(shapes) - 1 - count))
    return best


def _with_scraps(strokes: _Strokes, groups: list[Group], specks: list[int]) -> list[Group]:
    """Gives dots, initials and underlines to the nearest signature."""
    ink, heights = (
        np.array([measure(group) for group in groups]) for measure in (strokes.ink_of, strokes.height)
    )
    whole = (ink >= SCRAP * _usual(ink, ink)) & (heights >= DASH * _usual(heights, ink))
    hosts = np.flatnonzero(whole)
    points = [strokes.points_of(groups[host]) for host in hosts]
    tree, owner = KDTree(np.concatenate(points)), np.repeat(hosts, [len(each) for each in points])
    result = {int(host): groups[host] for host in hosts}
    scraps = [(groups[number], SCRAP_GAP) for number in np.flatnonzero(~whole)]
    for scrap, reach in scraps + [(frozenset([speck]), np.inf) for speck in specks]:
        gaps, nearest = tree.query(strokes.points_of(scrap))
        host = int(np.bincount(owner[nearest], 1 / (np.square(gaps) + 1)).argmax())
        if np.min(gaps) <= reach * (heights[host] + 1):
            result[host] |= scrap
        else:
            result[-len(result)] = scrap
    return list(result.values())


def _in_reading_order(strokes: _Strokes, groups: list[Group]) -> list[Group]:
    """Row by row. Two signatures share a row if the middle of one is level with some of the other."""
    rows: list[list[Group]] = []
    middles = {group: strokes.points_of(group).mean(axis=0) for group in groups}
    reaches = {group: 2.5 * strokes.points_of(group)[:, 1].std() for group in groups}
    for group in sorted(groups, key=lambda group: middles[group][1]):
        if rows and middles[group][1] - middles[rows[-1][0]][1] <= max(reaches[group], reaches[rows[-1][0]]):
            rows[-1].append(group)
        else:
            rows.append([group])
    return [group for row in rows for group in sorted(row, key=lambda group: middles[group][0])]
