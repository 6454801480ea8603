"""What composites are cut from: real pages, made-up writers, set type and emblems."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from samehand.arrays import Pixels
from samehand.ink.description import described
from samehand.ink.strokes.paper import greatest_near
from samehand.ink.values import Ink
from samehand.training.lettering import Lettering
from samehand.training.lettering.fonts import EMBLEMS, TYPES, Fonts, has_letter
from samehand.training.lettering.type import EM, set_in_type
from samehand.training.lettering.words import word
from samehand.training.noise import one_of

WORDS = 14
_SCRIPT_SHARES = {"latin": 40, "ornate": 8, "arabic": 3, "han": 3, "cyrillic": 2, "greek": 1, "hebrew": 1}
_HANGING = "devanagari", "bengali", "gurmukhi"
_EMBLEM_POINTS = [*range(0xF000, 0xF2E0), *range(0x2600, 0x27C0), *range(0x1F300, 0x1F540)]


@dataclass(frozen=True, eq=False)
class Stock:
    pages: list[Pixels]
    """The darkness of real handwriting, with all else taken away."""
    letterings: list[Lettering]
    types: list[list[Pixels]]
    """The covers of some words in one font, all of one height and on one baseline."""
    emblems: list[Pixels]

    @cached_property
    def signatures(self) -> list[Lettering]:
        return [each for each in self.letterings if each.kind == "signature"] or self.letterings

    @cached_property
    def hanging(self) -> list[Lettering]:
        """Those whose letters hang from a headline, which is easily taken for a rule."""
        return [each for each in self.letterings if each.script in _HANGING] or self.letterings


def handwriting_of(ink: Ink) -> Pixels:
    """Without the lines that hold next to no letters, which are mostly stray marks."""
    ink = replace(ink, lines=tuple(line for line in ink.lines if described(line).characters > 3) or ink.lines)
    near = greatest_near(ink.mask()[ink.box.slices].view(np.uint8), 2)
    darkness: Pixels = ~ink.picture()[ink.box.slices] * near
    return darkness


def words_in_type(fonts: Fonts, seed: int, number: int) -> list[Pixels]:
    random = np.random.default_rng([seed, number, 1])
    found = {script: paths for script, names in TYPES.items() if (paths := fonts.named(names))}
    script = one_of(list(found), random, [_SCRIPT_SHARES.get(script, 0.3) for script in found])
    font = one_of(found[script], random)
    usual = one_of(("text", "capitals", "digits"), random, (6, 2.5 * (script != "ornate"), 1))
    words = [
        word(script, usual if random.random() < 0.9 else "digits", random)
        + one_of(("", ":", ".", ",", " ____", " *", ")"), random, (20, 2, 1, 1, 0.3, 0.2, 0.3))
        for _ in range(WORDS)
    ]
    if script == "ornate":
        words = [each.capitalize() for each in words]
    return [set_in_type(each, font)[EM // 2 : -EM // 2] for each in words]


def emblems_in(fonts: Fonts) -> list[Pixels]:
    covers = [
        set_in_type(chr(point), font, 110)
        for font in fonts.named(EMBLEMS)
        for point in _EMBLEM_POINTS[::2]
        if has_letter(font, chr(point))
    ]
    boxes = [cv2.boundingRect(cover) for cover in covers]
    return [
        cover[y : y + h, x : x + w]
        for cover, (x, y, w, h) in zip(covers, boxes, strict=True)
        if min(w, h) > 40
    ]
