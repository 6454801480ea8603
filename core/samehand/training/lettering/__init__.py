"""Training text made from fonts: print, and handwriting of the kinds and scripts that no open set holds."""

from dataclasses import dataclass

import numpy as np

from samehand.arrays import Mask
from samehand.ink.description import Kind
from samehand.training.lettering.fonts import CAPITALS_ONLY, HANDS, Fonts
from samehand.training.lettering.hands import FontHand, Letter
from samehand.training.lettering.signatures import signature
from samehand.training.noise import one_of

LINES = 3
_SHARES: dict[tuple[str, Kind], float] = {
    **{(script, "text"): 0.7 for script in HANDS},
    **{(script, "text"): 5 for script in ("latin", "cursive", "greek", "cyrillic")},
    **{(script, "text"): 2.5 for script in ("hebrew", "han", "devanagari")},
    ("greek", "text"): 7,
    ("arabic", "text"): 7,
    ("latin", "capitals"): 12,
    ("latin", "digits"): 6,
    ("cursive", "signature"): 8,
    ("latin", "signature"): 2,
    **{(script, "signature"): 0.6 for script in ("cyrillic", "arabic", "devanagari", "bengali", "han")},
}


@dataclass(frozen=True, eq=False)
class Lettering:
    """A few lines by one made-up writer."""

    script: str
    kind: Kind
    paths: tuple[Mask, ...]
    """The pen's path along each line, one pixel wide."""
    letters: tuple[list[Letter], ...]
    """Of each line; none for a signature."""


def lettering(fonts: Fonts, seed: int, number: int) -> Lettering:
    """The made-up writer of this number."""
    random = np.random.default_rng([seed, number])
    found = {script: fonts.named(names) for script, names in HANDS.items()}
    offered = [key for key in _SHARES if found[key[0]]]
    script, kind = one_of(offered, random, [_SHARES[key] for key in offered])
    hand = FontHand.drawn(script, found[script] + fonts.named(CAPITALS_ONLY) * (kind == "capitals"), random)
    named = "latin" if script == "cursive" else script
    if kind == "signature":
        return Lettering(named, kind, tuple(signature(hand, random) for _ in range(LINES)), ([],) * LINES)
    lines = [hand.line(kind, 24, random) for _ in range(LINES)]
    paths = (line.strokes[line.strokes.any(axis=1)] > 0 for line in lines)
    return Lettering(named, kind, tuple(paths), tuple(line.letters for line in lines))
