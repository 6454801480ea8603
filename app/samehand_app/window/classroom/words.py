"""The names by which a class knows the methods, the pens and the answers."""

from samehand.classroom.answers import Said
from samehand.classroom.results import Share
from samehand.evidence.finding import Finding
from samehand_app.presentation import wording

METHODS = {
    "default": "SameHand",
    "hinge": "Hinge",
    "fraglets": "Fraglets",
    "brush": "Brush",
    "hrunw": "White runs",
    "hcc": "Chain code",
    "vbhcc": "Chain variance",
    "entropy": "Entropy",
    "run-length": "Run length",
    "edge-hinge": "Edge hinge",
}
PENS = {
    "fine-liner": "fine liner",
    "ballpoint": "ballpoint",
    "pencil": "pencil",
    "felt-tip": "felt tip",
    "chisel-nib": "chisel nib",
    "marker": "marker",
}
ANSWERS: dict[Said, str] = {"same": "one writer", "different": "two writers", "inconclusive": "inconclusive"}
BRINK, KORE = "Brink, Bulacu and Schomaker (2008)", "Kore and Apte (2016)"


def truth(same_writer: bool) -> str:
    return ANSWERS["same" if same_writer else "different"]


def found(finding: Finding) -> str:
    """To go inside a sentence."""
    ratio = "" if finding.log10_lr is None else f", likelihood ratio {wording.ratio_of(finding)}"
    return wording.headline(finding).lower() + ratio


def share(of: Share | None) -> str:
    return f"{of.part} of {of.whole} ({of.rate.rate:.0%})" if of else wording.NONE
