"""The figures of docs/explain.md: python -m tests.measures.explain CORPUS [CACHE [FOLDS]]

Each writer's first page is compared with their second, and with the next writer's second.
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from samehand.corpus import read_corpus, read_ink
from samehand.evidence.calibration import shipped_calibration
from samehand.evidence.explain.chart import make_chart
from samehand.evidence.explain.explanation import explain
from samehand.evidence.explain.traits import TRAITS, measure_traits
from samehand.simulation.pens import with_pen
from tests.evidence.explain.removal import score_changes


def two_pages_a_writer(folder, cache, folds):
    pages = defaultdict(list)
    for page in read_corpus(folder):
        if page.fold in folds and page.path.suffix == ".jpg":
            pages[page.writer].append(page)
    return [[read_ink(page, cache) for page in own[:2]] for own in pages.values() if len(own) > 1]


def the_map(pairs):
    calibration, changes, blue = shipped_calibration(), [], defaultdict(list)
    for questioned, known, same in pairs:
        regions = explain([questioned], [known]).regions
        if regions:
            strongest, weakest, chance = score_changes(questioned, known, regions, calibration)
            changes.append(
                (strongest, weakest, np.abs(chance).mean(), strongest < chance.min(), weakest > chance.max())
            )
            blue[same].append(np.mean([region.weight > 0 for region in regions]))
    strongest, weakest, chance, *beaten = np.mean(changes, axis=0)
    print(f"Map, {len(changes)} pairs, without the tenth most for {strongest:+.2f}, against {weakest:+.2f},")
    print(f"  random ±{chance:.2f}; beyond all five random tenths in {beaten[0]:.0%} and {beaten[1]:.0%}")
    print(f"  regions for the writer: same {np.mean(blue[True]):.0%}, different {np.mean(blue[False]):.0%}")


def the_chart(name, pairs):
    figures = defaultdict(list)
    for questioned, known, same in pairs:
        chart = make_chart([questioned], [known])
        shares = np.array([len(chart.pairs), len(chart.differences)]) / chart.sought
        figures[same].append((chart.median_rank, *shares, len(chart.pairs) >= 8))
    for same, rows in figures.items():
        _, alike, otherwise, enough = np.mean(rows, axis=0)
        print(
            f"Chart, {name}, {'same' if same else 'different'}: place {np.median(rows, axis=0)[0]:.0f},"
            f" alike {alike:.0%}, otherwise {otherwise:.0%}, eight or more alike {enough:.0%}"
        )
    print(f"  the true writer ranks better in {np.mean(np.less(figures[True], figures[False])[:, 0]):.0%}")


def the_traits(first, second, felt):
    first, second, felt = (
        np.array([measure_traits([ink]) for ink in inks]) for inks in (first, second, felt)
    )
    for index, (name, unit) in enumerate(TRAITS):
        agreement = np.corrcoef(first[:, index], second[:, index])[0, 1]
        shift = np.median(felt[:, index] - first[:, index])
        print(f"{name}: correlation between a writer's pages {agreement:.2f}, felt tip {shift:+.2f} {unit}")


def pairs_of(first, second):
    count = len(first)
    return [(first[i], second[(i + step) % count], not step) for i in range(count) for step in (0, 1)]


if __name__ == "__main__":
    cache = Path(sys.argv[2]) if len(sys.argv) > 2 else None
    folds = [int(fold) for fold in (sys.argv[3] if len(sys.argv) > 3 else "01234")]
    first, second = zip(*two_pages_a_writer(Path(sys.argv[1]) / "iam", cache, folds), strict=True)
    felt = [with_pen(ink, "felt-tip", seed) for seed, ink in enumerate(first)]
    print(f"{len(first)} writers")
    the_chart("as written", pairs_of(first, second))
    the_chart("felt tip", pairs_of(felt, second))
    the_traits(first, second, felt)
    the_map(pairs_of(first, second))
