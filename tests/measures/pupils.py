"""How hard the classroom's pupils are, beside real writers: `python -m tests.measures.pupils`.

Both rows are the default method's equal error rate by distance, over all pairs of a wiped and a whole page.
"""

import numpy as np

from samehand.calibration.metrics import equal_error_rate
from samehand.classroom.deck import PUPILS, pupil_ink
from samehand.classroom.population import shipped_populations
from samehand.ink.wipe import wipe
from samehand.methods import method_named

AMOUNTS = 9, 16, 49, 200
DAYS = 3


def pupils_curve(pupils=PUPILS, amounts=AMOUNTS):
    """The last rate is that of whole pages."""
    method, profiles = method_named("default"), []
    for number, ink in enumerate(pupil_ink(pupil, day) for pupil in pupils for day in range(DAYS)):
        profiles.append([method.profile([each]) for each in (*(wipe(ink, n, number) for n in amounts), ink)])
    sides, writers = np.swapaxes(profiles, 0, 1), np.repeat(pupils, DAYS)
    same, other_page = writers[:, None] == writers, ~np.eye(len(writers), dtype=bool)
    tables = (method.distances(side, sides[-1]) for side in sides)
    return [equal_error_rate(each[same & other_page], each[~same]) for each in tables]


if __name__ == "__main__":
    print(f"{'Characters':<32}", *(f"{each:>6}" for each in (*AMOUNTS, "page")))
    print(f"{'Synthetic pupils':<32}", *(f"{rate:6.1%}" for rate in pupils_curve()))
    for real in (each for each in shipped_populations() if each.split == "all"):
        curve = next(each for each in real.curves if each.method == "default" and not each.equal_amounts)
        name = f"{real.corpus}, {real.kind}, {real.writers} writers"
        print(f"{name:<32}", *(f"{curve.at(each, 'equal_error'):6.1%}" for each in AMOUNTS))
