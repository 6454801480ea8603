"""Writing cut short and laid out for showing."""

from dataclasses import replace

from samehand.evidence.sides import LEAST_CHARACTERS
from samehand.ink.values import Ink
from samehand.ink.wipe import wipe

MARGIN, LINE_GAP = 40, 12
"""Pixels of paper around the writing, and between lines that are moved together."""


def shortened(ink: Ink, characters: int, seed: int) -> Ink:
    """A wipe that leaves enough to compare, even where its nearest valley would not."""
    while (left := wipe(ink, characters, seed)).characters.count < LEAST_CHARACTERS and left is not ink:
        characters += 1
    return left


def on_equal_sheets(first: Ink, second: Ink) -> tuple[Ink, Ink]:
    """Both writings without their blank margins, on sheets of one size, so that they show at one scale."""
    first, second = trimmed(first), trimmed(second)
    shape = max(first.shape[0], second.shape[0]), max(first.shape[1], second.shape[1])
    return replace(first, shape=shape), replace(second, shape=shape)


def trimmed(ink: Ink) -> Ink:
    sheet = ink.box.padded(MARGIN)
    lines = tuple(replace(line, box=line.box.within(sheet)) for line in ink.lines)
    return replace(ink, shape=(sheet.height, sheet.width), lines=lines)


def closed_up(ink: Ink) -> Ink:
    """Without the gaps that wiped lines leave."""
    lines, top = [], 0
    for line in ink.lines:
        lines.append(replace(line, box=line.box._replace(y=min(top, line.box.y))))
        top = lines[-1].box.y + line.box.height + LINE_GAP
    return replace(ink, lines=tuple(lines))
