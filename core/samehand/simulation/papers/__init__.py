"""Simulated paper under a page, to see what it does to the evidence.

The ink network was trained on paper that other code draws, so these can judge it.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from samehand.arrays import Pixels
from samehand.errors import InputError
from samehand.simulation.papers import marked_paper, ruled_paper

_PAPERS: dict[str, Callable[[Pixels, np.random.Generator], Pixels]] = {
    **{kind: partial(ruled_paper.ruled, kind) for kind in ruled_paper.KINDS},
    "letter-boxes": marked_paper.letter_boxes,
    "printed-form": marked_paper.printed_form,
    "stamp": marked_paper.stamp,
    "security-pattern": marked_paper.security_pattern,
    "highlighter": marked_paper.highlighter,
    "sticky-note": marked_paper.sticky_note,
    "show-through": marked_paper.show_through,
    "stains": marked_paper.stains,
    "halftone": marked_paper.halftone,
    "dither": marked_paper.dither,
}
PAPERS = tuple(_PAPERS)
RULED = ruled_paper.KINDS


def with_paper(pixels: Pixels, kind: str, seed: int) -> Pixels:
    """A 300 dpi page as if written on that paper. The seed picks one paper of the kind.

    The paper takes no notice of where the writing is, so its marks cross it at every height.
    """
    if kind not in PAPERS:
        raise InputError(f"no paper called '{kind}'; choose from {', '.join(PAPERS)}")
    return _PAPERS[kind](pixels, np.random.default_rng([seed, PAPERS.index(kind)]))
