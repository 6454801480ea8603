"""What each method sees: its measurements drawn on the ink, and its profile as a picture."""

from collections.abc import Callable
from typing import NamedTuple

from samehand.arrays import Floats
from samehand.ink.values import Line
from samehand.methods.views import diagrams, marks


class View(NamedTuple):
    on_ink: str
    """What the marks are."""
    marks: Callable[[Line], marks.Marks]
    in_profile: str
    """How to read the diagram."""
    diagram: Callable[[Floats], diagrams.Diagram]


VIEWS = {
    "default": View(
        "The model describes each piece of about seven letters. The profile is the mean of the pieces.",
        marks.places,
        "The numbers of the profile. They were learned, so they have no names; only their pattern counts.",
        diagrams.learned,
    ),
    "hinge": View(
        "Two short legs along the contour, at every contour pixel; a few of them are drawn.",
        marks.hinges,
        "Around: the direction of the contour. Outwards: from a sharp turn to none. Strong colour: frequent.",
        diagrams.hinge,
    ),
    "fraglets": View(
        "The ink, cut at the low points of its joins. Each piece counts for the closest shape of a codebook.",
        marks.fraglets,
        "The codebook. Strong colour: shapes that this writing uses often.",
        diagrams.codebook,
    ),
    "brush": View(
        "A small window at each stroke ending.",
        marks.endings,
        "The mean ink in those windows, which shows where strokes come from and how they taper.",
        diagrams.brush,
    ),
    "hrunw": View(
        "Horizontal runs of paper between ink; every fourth row is drawn.",
        marks.white_runs,
        "How often each length occurs. The peak is the usual room within and between letters.",
        diagrams.run_lengths,
    ),
    "hcc": View(
        "The steps along each outer contour, coloured by their direction.",
        marks.chain_steps,
        "How often the contour steps in each of eight directions.",
        diagrams.chain_code,
    ),
    "vbhcc": View(
        "Each connected piece of ink has its own count of contour directions.",
        marks.components,
        "How much each direction's share varies from piece to piece.",
        diagrams.chain_code_variance,
    ),
    "entropy": View(
        "All grey values inside the line boxes, wherever they lie.",
        marks.box,
        "One number: how varied the grey values are. It knows nothing of shapes.",
        diagrams.entropy,
    ),
    "run-length": View(
        "Horizontal runs of ink; every fourth row is drawn.",
        marks.black_runs,
        "How often each length occurs. The peak is the width of the pen.",
        diagrams.run_lengths,
    ),
    "edge-hinge": View(
        "Two straight rows of edge pixels that leave one pixel, such as these.",
        marks.edge_hinges,
        "Around: the direction of the edge. Outwards: from a sharp angle to none. Strong colour: frequent.",
        diagrams.edge_hinge,
    ),
}
