"""Marks that are paler or softer than the writing: the back of the sheet, creases and stains."""

from samehand.arrays import Integers, Mask, Pixels
from samehand.ink.strokes.cells import greatest_near, grow
from samehand.ink.strokes.clutter import DOT_REACH, LETTER, specks
from samehand.ink.strokes.marks import Marks

SHOWING_THROUGH = 0.42
"""Writing on the back shows with less than this share of the darkness of that on the front."""
MUCH_SHOWING = 0.06
"""The share of all outline that is show-through, above which some must also be touching the writing."""


def show_through(marks: Marks, kept: Mask) -> Mask:
    """Much paler than the writing, and more blurred. Pencil beside ink is as pale, but sharp."""
    letters = kept & (marks.size >= LETTER)
    if not letters.any():
        return letters
    front = marks.typical(marks.peak, letters, 0.8)
    pale = kept & (marks.peak < SHOWING_THROUGH * front)
    blurred = marks.sharpness < 0.75 * marks.typical(marks.sharpness, letters & ~pale)
    piece_of_a_stroke = (marks.share_in(grow(marks.cells(kept & ~pale), 1)) > 0.7) & ~blurred
    return pale & (blurred | (marks.peak < 0.55 * SHOWING_THROUGH * front)) & ~piece_of_a_stroke


def heavy_show_through(marks: Marks, darkness: Pixels) -> Integers:
    """On a page where much of the back shows, its pixels, with those that touch the writing."""
    letters = ~specks(marks) & (marks.size >= LETTER)
    showing = show_through(marks, letters)
    amount = marks.outline[showing].sum()
    if amount <= MUCH_SHOWING * marks.outline[letters].sum():
        return marks.at[:0]
    level = 1.2 * marks.typical(marks.peak, showing, 0.9)
    pencil = letters & ~showing & (marks.peak < level)
    if marks.outline[pencil].sum() > amount:
        return marks.at[:0]
    near = marks.pixels(marks.share_in(grow(marks.cells(showing), DOT_REACH)) > 0.3)
    return near[greatest_near(darkness, 2).ravel()[near] < level]


def shadows(marks: Marks, kept: Mask) -> Mask:
    """Creases, stains and narrow shadows: broad, with edges far softer than the writing's."""
    letters = kept & (marks.size >= LETTER)
    if not letters.any():
        return letters
    soft = marks.sharpness < 0.4 * marks.typical(marks.sharpness, letters, 0.7)
    return (
        soft & (marks.pen > 1.5 * marks.typical(marks.pen, letters, 0.3)) & (marks.outline < 5 * marks.size)
    )
