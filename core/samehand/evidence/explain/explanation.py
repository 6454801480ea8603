"""All that is shown behind one finding."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from samehand.evidence.calibration import Calibration, shipped_calibration
from samehand.evidence.explain.chart import make_chart
from samehand.evidence.explain.lines import weigh_lines
from samehand.evidence.explain.parts import PartJudge
from samehand.evidence.explain.regions import weigh_regions
from samehand.evidence.explain.superimposition import superimpose
from samehand.evidence.explain.traits import compare_traits
from samehand.evidence.explain.values import Chart, Explanation, LineEvidence
from samehand.evidence.finding import Side
from samehand.evidence.samples import sorted_samples
from samehand.evidence.verdicts import judge
from samehand.evidence.writing import Writing, describe_known, describe_questioned, line_up
from samehand.ink.values import Ink
from samehand.progress import Progress, silent


def explain(
    questioned: Sequence[Ink],
    known: Sequence[Ink],
    method: str = "default",
    calibration: Calibration | None = None,
    progress: Progress = silent,
    turned_away: bool = False,
    writings: tuple[Writing, Writing] | None = None,
) -> Explanation:
    """The map, chart, traits and lines for the ink that `compare` was given.

    Of a comparison that was `turned_away`, nothing is shown that speaks for or against the writer. The
    traits and the lines remain, since they may show why: a second hand, for one.
    A signature or a copy is superimposed instead.
    `writings` are the two sides as they were judged, where a sample has several pages or a kind was set.
    """
    calibration = calibration or shipped_calibration(method)
    progress("Measuring the samples", 0, 1)
    asked, samples = writings or (
        describe_questioned(questioned, calibration),
        describe_known(known, calibration),
    )
    writer = line_up([samples])
    finding = judge(asked, writer, calibration).finding(0)
    laid = superimpose(finding, (asked, samples), sorted_samples(writer, 0, calibration), (questioned, known))
    questioned, known = (
        _counted(questioned, finding.questioned),
        _counted(known, finding.known),
    )
    pages = {sample: ink for sample, ink in enumerate(questioned) if ink.lines}
    progress("Measuring traits", 0, 1)
    # A signature is compared as one shape: no part of it has a score, and the background writers wrote text.
    traits = () if finding.kind == "signature" else compare_traits(questioned, known)
    weighed = not turned_away and finding.log10_lr is not None and finding.kind != "signature"
    parts = PartJudge(asked.items[0].measurement, finding.kind, writer, calibration)
    lines = weigh_lines(pages, parts, weighed)
    regions = weigh_regions(pages, parts, progress) if weighed else ()
    chart = make_chart(questioned, known, progress=progress) if weighed else Chart((), (), 0)
    notes = tuple(_notes(questioned, known, lines, calibration))
    return Explanation(regions, chart, traits, lines, notes, laid)


def _counted(inks: Sequence[Ink], side: Side) -> list[Ink]:
    """A page that the finding does not count is emptied, and keeps its number."""
    return [
        ink if sample.counted else replace(ink, lines=())
        for ink, sample in zip(inks, side.samples, strict=True)
    ]


def _notes(
    questioned: Sequence[Ink], known: Sequence[Ink], lines: Sequence[LineEvidence], calibration: Calibration
) -> Iterator[str]:
    if second := sum(line.second_hand for line in lines):
        yield f"{second} of the {len(lines)} lines may be by a second hand. Exclude one hand, then compare."
    if any(ink.dpi_inferred for ink in (*questioned, *known)):
        yield "A page's resolution was inferred, so its sizes in millimetres are no surer than that."
    if calibration.synthetic:
        yield "The writing is synthetic, but the background writers of the chart and the traits are real."
