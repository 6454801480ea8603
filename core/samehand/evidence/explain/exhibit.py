"""What of a chart a report shows: never the likenesses alone."""

from collections.abc import Collection

from samehand.evidence.explain.values import Chart, Exhibit, Pair

UNPICKED_PAIRS = 8
"""How many of the rarest pairs stand in until the examiner picks some."""
FEWEST_DIFFERENCES = 4


def exhibit(chart: Chart, picks: Collection[str] = ()) -> Exhibit:
    """The picked pairs and the strongest differences, at least one for every two pairs.

    `picks` are `Pair.key`s. Those whose ink has been edited away since are passed over.
    """
    picked = tuple(pair for pair in chart.pairs if pair.key in picks)
    pairs = picked or chart.pairs[:UNPICKED_PAIRS]
    strongest = max(FEWEST_DIFFERENCES, -(-len(pairs) // 2))
    differences = tuple(
        pair for place, pair in enumerate(chart.differences) if place < strongest or pair.key in picks
    )
    chooser = "picked by the examiner" if picked else "the rarest"
    statement = (
        f"Matching pairs: {len(pairs)} of {len(chart.pairs)} shown ({chooser}), "
        f"{len(chart.pairs) - len(pairs)} left out. "
        f"Forms with no match: {len(differences)} of {len(chart.differences)} shown "
        f"(the strongest differences are always included), {len(chart.differences) - len(differences)} left out. "
        "Any two writers have some forms alike and some unlike; the chart illustrates the finding "
        "and adds nothing to its strength."
    )
    return Exhibit(pairs, differences, chart.writers, bool(picked), statement)


def caption(pair: Pair, writers: int) -> tuple[str, str]:
    """A pair's rank and its rarity, in words."""
    return f"Rank {pair.rank} of {writers + 1}", f"{pair.shared_by} of {writers} others have it"
