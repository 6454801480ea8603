"""The limits of the method that bear on a report's findings. They follow docs/limits.md."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from samehand.cases.case import Case
from samehand.evidence.calibration import Calibration
from samehand.evidence.finding import Finding
from samehand.evidence.reasons import KIND_NAMES
from samehand.evidence.wording import DISGUISE, UNTESTED
from samehand.measurement.values import Kind

_FIRST = (
    "The results relate only to the items listed. The known writing is taken to be by the person named.",
    "The program's likelihood ratio says how much more probable the measured likeness is if one person wrote "
    "both than if not. Neither it nor an error rate is the probability that a person wrote an item.",
)
_ALWAYS = (
    "Illness, drugs, an awkward posture, years between the writings, or a relative or classmate who writes "
    "alike can mislead the program. Its errors were not measured by age, schooling or handedness. Changes of "
    "pen, copier and camera were only simulated in its tests, and casework can be harder.",
    "The program can misjudge the kind or script of a writing, take print or other marks for part of it, or "
    "lose a stroke that is pale or lies along a rule or under a stamp. It sees only a flat scan: not the "
    "order of strokes, indentations or the paper.",
)
_LAST = (
    "If a writer was found by searching many, the finding is weaker evidence than its figures say.",
    "This report claims compliance with no standard.",
)
_OF_TEXT = (
    "A few words by another hand often go unnoticed. Lines are levelled, so their slope does not count."
)
_COUNT = "The count of characters sets the stated rates, and was fitted on Latin script and on fonts."
_SIGNATURES = "The program was tested only against imitations by lay people."
_COPY = "A copy or tracing does not show which writing is the original, or who made the other."
_PAPERS = "The method “{}” sees the size of the writing, so it needs the scans' true resolution."
_COLOUR = "Ink was picked by its colour, which cannot tell black ink from pencil, or two inks of one hue."
_PHOTO = (
    "A photograph can distort the writing: a curved page is not flattened, and perspective remains unless "
    "three sides of the sheet show."
)


class ReportedPopulation(Struct, frozen=True):
    """The writers on whom some of a report's ratios and error rates were measured."""

    name: str
    kind: Kind
    writers: int
    weaknesses: str


def populations_of(findings: Sequence[Finding], calibration: Calibration) -> tuple[ReportedPopulation, ...]:
    named = {each.name: each for each in calibration.fitted.populations}
    used = (named[each.reliability.population] for each in findings if each.reliability)
    return tuple(dict.fromkeys(ReportedPopulation(p.name, p.kind, p.writers, p.weaknesses) for p in used))


def limitations(
    case: Case, findings: Sequence[Finding], populations: Sequence[ReportedPopulation], unscaled: bool
) -> Iterator[str]:
    """`unscaled` says that a page's resolution had to be inferred or set, as that of a photograph is."""
    signed = [each for each in findings if each.kind == "signature"]
    written = [each for each in findings if each.kind != "signature"]
    yield from _FIRST
    for each in populations:
        yield (
            f"The figures for {KIND_NAMES[each.kind]} were measured on {each.writers:,} writers, and hold "
            f"for writing like theirs: {each.name}. {each.weaknesses}"
        ).strip()
    applying = {
        f"{UNTESTED} {_OF_TEXT}": bool(written),
        _COUNT: any(each.script != "latin" for each in written),
        f"{DISGUISE} {_SIGNATURES}": bool(signed),
        _COPY: any(each.copy for each in findings),
        _PAPERS.format(case.settings.method): case.settings.method != "default",
        _COLOUR: any(page.edits.colour for item in case.items if item.used for page in item.pages),
        _PHOTO: unscaled,
    }
    yield from (*(sentence for sentence, applies in applying.items() if applies), *_ALWAYS, *_LAST)
