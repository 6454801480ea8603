"""What the synthetic writers write."""

import itertools
from collections.abc import Iterator

import numpy as np

SENTENCES = (
    "The ferry left the harbour a little after seven, and the gulls followed it as far as the point.",
    "We had packed bread, cheese and a jar of plums, but nobody thought of bringing a knife.",
    "By noon the fog was so thick that the island seemed to have moved during the night.",
    "Our room is above the bakery, which means that we wake early and are always hungry.",
    "Please send the blue jacket and my extra pair of boots before Friday.",
    "A dozen sheep have taken over the garden, and they show no sign of going home.",
    "Yesterday we walked to the old quarry and counted 148 steps down to the water.",
    "Most of the village turns out on Monday, when the post and the vegetables arrive together.",
    "I have fixed the gate twice, yet it still swings open whenever the wind is in the west.",
    "Every evening someone plays the same three tunes on a fiddle behind the chapel.",
    "If the weather holds, we hope to row across the bay and look for the seals.",
    "Keep the key under the third flower pot, just as you did last June.",
    "Nothing here is done quickly, and I begin to think that this is quite right.",
    "Several maps show a bridge at the mill, although it was washed away in 1963.",
    "Do write and tell me whether the pear tree came through the frost.",
    "Low tide leaves a wide field of brown weed, where the children hunt for crabs.",
)


def prose(random: np.random.Generator) -> Iterator[str]:
    """Endless English words: the sentences in a random order."""
    while True:
        for index in random.permutation(len(SENTENCES)):
            yield from SENTENCES[index].split()


def numbers(random: np.random.Generator) -> Iterator[str]:
    """Endless groups of two to six digits."""
    while True:
        yield str(random.integers(10, 10 ** random.integers(2, 7)))


def count_characters(text: str) -> int:
    return sum(map(str.isalnum, text))


def first_characters(words: Iterator[str], characters: int) -> Iterator[str]:
    """Words up to exactly so many letters and digits; the last may be cut short."""
    while characters > 0:
        word = next(words)
        counts = list(itertools.accumulate(map(count_characters, word)))
        yield word if counts[-1] <= characters else word[: counts.index(characters) + 1]
        characters -= counts[-1]
