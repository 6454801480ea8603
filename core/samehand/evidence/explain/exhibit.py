"""What of a chart a report shows: never the likenesses alone."""

from collections.abc import Collection

from samehand.evidence.explain.values import Chart, Exhibit, Pair

UNPICKED_PAIRS = 8
"""How many of the rarest pairs stand in until the examiner picks some."""
FEWEST_DIFFERENCES = 4
"""Beyond these, there is one for every two pairs shown."""


def exhibit(chart: Chart, picks: Collection[str] = ()) -> Exhibit:
    """The picked pairs and the strongest differences.

    `picks` are `Pair.key`s. An edit of the page may have taken some off the chart.
    """
    picked = tuple(pair for pair in chart.pairs if pair.key in picks)
    pairs = picked or chart.pairs[:UNPICKED_PAIRS]
    strongest = strongest_differences(chart, len(pairs))
    differences = strongest + tuple(pair for pair in chart.differences[len(strongest) :] if pair.key in picks)
    lost = len(set(picks) - {pair.key for pair in pairs + differences})
    chooser = "picked by the examiner" if picked else "the rarest"
    statement = (
        f"Matching pairs: {len(pairs)} of {len(chart.pairs)} shown ({chooser}), "
        f"{len(chart.pairs) - len(pairs)} left out. "
        f"Forms with no match: {len(differences)} of {len(chart.differences)} shown "
        "(the strongest differences are always included), "
        f"{len(chart.differences) - len(differences)} left out. "
        + (f"Earlier picks that an edit has taken off the chart: {lost}. " if lost else "")
        + "Any two writers have some forms alike and some unlike; the chart illustrates the finding "
        "and adds nothing to its strength."
    )
    return Exhibit(pairs, differences, chart.writers, bool(picked), statement, lost)


def strongest_differences(chart: Chart, pairs: int) -> tuple[Pair, ...]:
    """Those that go with this many pairs, whatever the examiner picks."""
    return chart.differences[: max(FEWEST_DIFFERENCES, -(-pairs // 2))]


def caption(pair: Pair, writers: int) -> tuple[str, str]:
    """A pair's rank and its rarity, in words."""
    return f"Rank {pair.rank} of {writers + 1}", f"{pair.shared_by} of {writers} others have it"
