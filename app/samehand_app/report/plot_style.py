"""The look that the study's and the validation's plots share."""

from matplotlib.axes import Axes

BLUE, TEAL, AMBER, PURPLE, GREY, GRID = "#1769aa", "#00766c", "#a85d00", "#7a3e9d", "#59626e", "#e3e6ea"


def open_frame(axes: Axes) -> None:
    """Two sides, and a faint grid behind the data."""
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color=GRID, linewidth=0.6)
    axes.set_axisbelow(True)
