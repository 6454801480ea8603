"""Pages on which the place of every character is known."""

from typing import NamedTuple

import numpy as np

from samehand.simulation.synthetic.hand import hand_of, write_word
from samehand.simulation.synthetic.page import MARGIN, PAGE_WIDTH, PEN_WIDTH, _on_paper, draw_line
from samehand.simulation.synthetic.text import first_characters, prose


class Letters(NamedTuple):
    text: str
    middles: np.ndarray
    """A row of x and y for each character of the text."""

    def in_box(self, box):
        """The characters whose middles it holds."""
        inside = ((self.middles >= box[:2]) & (self.middles < np.add(box[:2], box[2:]))).all(axis=1)
        return "".join(np.array(list(self.text))[inside])

    def nearest(self, box):
        return self.text[np.hypot(*(self.middles - box[:2] - np.divide(box[2:], 2)).T).argmin()]


def synthetic_letters(writer, seed, characters=300):
    """The pixels of a synthetic page of prose, joined as its writer joins it, and its letters."""
    hand, random = hand_of(writer), np.random.default_rng([writer, seed])
    words = list(first_characters(prose(random), characters))
    lines, x = [[]], 0.0
    for number, word in enumerate(words):
        # With one seed, each beginning of a word comes out as it does in the whole word.
        starts = [
            write_word(hand, word[: n + 1], np.random.default_rng([seed, number])) for n in range(len(word))
        ]
        if x + starts[-1].real.max() > (PAGE_WIDTH - 2 * MARGIN) / hand.size:
            lines, x = [*lines, []], 0.0
        lines[-1] += np.split(starts[-1] + x, [len(each) for each in starts[:-1]])
        x += starts[-1].real.max() + hand.word_gap
    pitch, middles = hand.line_pitch * hand.size, []
    pixels = np.full((round(2 * MARGIN + pitch * len(lines)), PAGE_WIDTH), 255, np.uint8)
    for number, letters in enumerate(lines):
        points = (
            _on_paper(hand, np.concatenate(letters), random) + MARGIN + 1j * (MARGIN + pitch * (number + 0.6))
        )
        draw_line(pixels, points, PEN_WIDTH, random)
        middles += [own.mean() for own in np.split(points, np.cumsum([len(each) for each in letters[:-1]]))]
    return pixels, Letters("".join(words), np.column_stack([np.real(middles), np.imag(middles)]))


def spaced_letters(ink, text):
    """Of a page with as many characters in each full line, parted at its widest gaps. None if that fails."""
    runs = []
    for number, line in enumerate(ink.lines):
        edges = np.flatnonzero(np.diff(line.mask.any(axis=0), prepend=False, append=False))
        runs += [(number, left, right) for left, right in edges.reshape(-1, 2)]
    if len(runs) < len(text):
        return None
    numbers, lefts, rights = np.array(runs).T
    gaps = np.where(np.diff(numbers), np.inf, lefts[1:] - rights[:-1])
    starts, middles = np.sort(np.argsort(-gaps)[: len(text) - 1]) + 1, []
    counts = np.bincount(numbers[[0, *starts]])
    if (counts[:-1] != counts.max()).any():
        return None
    for own in np.split(np.arange(len(runs)), starts):
        line = ink.lines[numbers[own[0]]]
        rows, columns = np.nonzero(line.mask[:, lefts[own[0]] : rights[own[-1]]])
        middles.append((line.box.x + lefts[own[0]] + columns.mean(), line.box.y + rows.mean()))
    return Letters(text, np.array(middles))
