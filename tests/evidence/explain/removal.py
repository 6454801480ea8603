"""The map put to the test: ink is really taken off the page, and the rest is measured again."""

from dataclasses import replace

import numpy as np

from samehand.evidence.compare import compare

SHARE = 0.1


def without(ink, regions):
    lines = []
    for number, line in enumerate(ink.lines):
        keep = np.ones(line.mask.shape, bool)
        for region in regions:
            if region.line == number:
                keep[:, region.box.x - line.box.x :][:, : region.box.width] = False
        lines.append(line.keeping(keep))
    return replace(ink, lines=tuple(filter(None, lines)))


def score_changes(questioned, known, regions, calibration, draws=5):
    """Without the tenth of the regions most for the writer, the tenth most against, and random tenths."""

    def score(removed):
        return compare([without(questioned, removed)], [known], calibration.method, calibration).score

    ranked, count = sorted(regions, key=lambda region: region.weight), max(1, round(SHARE * len(regions)))
    random, whole = np.random.default_rng(0), score([])
    chance = [[ranked[index] for index in random.permutation(len(ranked))[:count]] for _ in range(draws)]
    return (
        score(ranked[-count:]) - whole,
        score(ranked[:count]) - whole,
        np.array([score(each) for each in chance]) - whole,
    )
