"""All that is shown behind one finding."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from samehand.arrays import Floats
from samehand.evidence.calibration import Calibration, shipped_calibration
from samehand.evidence.described import Writing, describe_known, describe_questioned
from samehand.evidence.explain.chart import make_chart
from samehand.evidence.explain.lines import weigh_lines
from samehand.evidence.explain.regions import weigh_regions
from samehand.evidence.explain.traits import compare_traits
from samehand.evidence.explain.values import Chart, Explanation, LineEvidence
from samehand.evidence.ruling import part_scores
from samehand.ink.values import Ink
from samehand.methods import method_named
from samehand.progress import Progress, silent


def explain(
    questioned: Sequence[Ink],
    known: Sequence[Ink],
    method: str = "default",
    calibration: Calibration | None = None,
    progress: Progress = silent,
    turned_away: bool = False,
) -> Explanation:
    """The map, chart, traits and lines for the ink that `compare` was given.

    Of a comparison that was `turned_away`, nothing is shown that speaks for or against the writer. The
    traits and the lines remain, since they may show why: a second hand, for one.
    """
    calibration = calibration or shipped_calibration(method)
    asked = describe_questioned(questioned, calibration)
    progress("Measuring the known samples", 0, 1)
    writer = describe_known(known, calibration)
    questioned, known = _without_repeats(questioned, asked), _without_repeats(known, writer)
    pages = {sample: ink for sample, ink in enumerate(questioned) if ink.lines}
    progress("Measuring traits", 0, 1)
    traits = compare_traits(questioned, known)
    if turned_away or asked.faults or writer.faults:
        lines = weigh_lines(pages, calibration, None)
        return Explanation(
            (), Chart((), (), 0), traits, lines, tuple(_notes(questioned, known, lines, calibration))
        )

    measure = method_named(calibration.method)

    def score(tallies: Floats, characters: Floats | None = None) -> Floats:
        amounts = np.full(len(tallies), asked.side.characters) if characters is None else characters
        return part_scores(measure.finish(tallies), amounts, asked, writer, calibration)

    regions = weigh_regions(pages, measure, score, progress)
    lines = weigh_lines(pages, calibration, score)
    chart = make_chart(questioned, known, progress=progress)
    return Explanation(regions, chart, traits, lines, tuple(_notes(questioned, known, lines, calibration)))


def _without_repeats(inks: Sequence[Ink], writing: Writing) -> list[Ink]:
    """A page that repeats another counts once, as in the finding. It is emptied, and keeps its number."""
    samples = zip(inks, writing.side.samples, strict=True)
    return [replace(ink, lines=()) if sample.repeat else ink for ink, sample in samples]


def _notes(
    questioned: Sequence[Ink], known: Sequence[Ink], lines: Sequence[LineEvidence], calibration: Calibration
) -> Iterator[str]:
    if second := sum(line.second_hand for line in lines):
        yield f"{second} of the {len(lines)} lines may be by a second hand. Exclude one hand, then compare."
    if any(ink.dpi_inferred for ink in (*questioned, *known)):
        yield "A page's resolution was inferred, so its sizes in millimetres are no surer than that."
    if calibration.synthetic:
        yield "The writing is synthetic, but the background writers of the chart and the traits are real."
