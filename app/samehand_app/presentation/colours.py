"""The colours, each with one meaning. The interface itself is grey.

Blue speaks for the same writer and amber against: they stay apart under colour blindness, and neither
suggests guilt. Purple is the questioned writing, teal the known, and magenta an examiner's own marks.
"""

from dataclasses import dataclass

from PySide6.QtGui import QColor


@dataclass(frozen=True)
class Colours:
    window: str
    panel: str
    desk: str
    """What a page lies on."""
    border: str
    text: str
    muted: str
    accent: str
    on_accent: str
    selection: str
    notice: str
    """The ground of a warning."""
    same: str
    different: str
    undecided: str
    questioned: str
    known: str


LIGHT = Colours(
    window="#f2f3f5",
    panel="#ffffff",
    desk="#dcdfe4",
    border="#cfd3da",
    text="#1c2128",
    muted="#59626e",
    accent="#343d4a",
    on_accent="#ffffff",
    selection="#d5dae2",
    notice="#fbf1d9",
    same="#1769aa",
    different="#a05800",
    undecided="#68707c",
    questioned="#7a3e9d",
    known="#00766c",
)
DARK = Colours(
    window="#1e2126",
    panel="#272b31",
    desk="#15171b",
    border="#3d434c",
    text="#e7eaee",
    muted="#a3abb7",
    accent="#cfd6e0",
    on_accent="#10151b",
    selection="#454d59",
    notice="#453a1f",
    same="#6fb1f2",
    different="#f0ad4a",
    undecided="#a3abb7",
    questioned="#d0a2ee",
    known="#55cdbf",
)
ON_PAPER = LIGHT
"""Paper is light under either theme, so whatever is drawn on a page takes these colours."""
MARK = "#c4177c"
"""An examiner's own marks, and nothing else."""
LOWER, UPPER = ON_PAPER.questioned, ON_PAPER.known
"""Of two writings that are laid over one another."""


def rgb_of(colour: str) -> tuple[int, int, int]:
    parts = QColor(colour)
    return parts.red(), parts.green(), parts.blue()


def tinted(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result
