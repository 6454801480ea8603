"""What of a chart a report shows: the examiner's choice, and a count of what that leaves out."""

from collections.abc import Collection

from samehand.evidence.explain.values import Chart, Exhibit, Pair

SUGGESTED_PAIRS, SUGGESTED_DIFFERENCES = 8, 4
"""How many of the rarest matches and the strongest differences stand in until the examiner picks."""


def exhibit(chart: Chart, picks: Collection[str] | None = None) -> Exhibit:
    """The pairs whose `Pair.key` was picked, or with None the suggested ones.

    An edit of the page may have taken some picks off the chart.
    """
    strongest = chart.differences[:SUGGESTED_DIFFERENCES]
    keys = {pair.key for pair in chart.pairs[:SUGGESTED_PAIRS] + strongest} if picks is None else set(picks)
    pairs, differences = (
        tuple(pair for pair in each if pair.key in keys) for each in (chart.pairs, chart.differences)
    )
    lost = len(keys) - len({pair.key for pair in pairs + differences})
    passed_over = sum(pair.key not in keys for pair in strongest)
    sentences = (
        "The program suggested these pairs, and no examiner picked among them."
        if picks is None
        else "The examiner picked among the pairs that the program suggested.",
        f"Alike: {len(pairs)} of {len(chart.pairs)} shown, {len(chart.pairs) - len(pairs)} left out.",
        f"Unlike: {len(differences)} of {len(chart.differences)} shown, "
        f"{len(chart.differences) - len(differences)} left out"
        + f", among them {passed_over} of the {len(strongest)} strongest" * bool(passed_over)
        + ".",
        f"Earlier picks that an edit has taken off the chart: {lost}." * bool(lost),
        standing(chart),
        "Any two writers have some forms alike and some unlike; the chart illustrates the finding and adds "
        "nothing to its strength.",
    )
    statement = " ".join(filter(None, sentences))
    return Exhibit(pairs, differences, chart.writers, picks is not None, statement, lost)


def standing(chart: Chart) -> str:
    """The known writer's place among the background writers, in words."""
    if chart.median_rank is None:
        return ""
    return (
        f"Over all {chart.sought} forms sought, the known writer's median place is {chart.median_rank} of "
        f"{chart.writers + 1} writers (1 is closest)."
    )


def caption(pair: Pair, writers: int) -> tuple[str, str]:
    """How often the questioned form occurs on its page, and how rare it is."""
    times = {0: "once", 1: "twice"}.get(pair.repeats, f"{pair.repeats + 1} times")
    return f"Written {times}", f"{pair.shared_by} of {writers} others have it"
