"""The arrangements of widgets that every window uses."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from samehand_app.window.widgets import theme


def row(*parts: QWidget | str | None, grow: QWidget | None = None) -> QHBoxLayout:
    """Controls in a row. A string is a label, and None is the room that is left."""
    layout = QHBoxLayout()
    layout.setSpacing(8)
    for part in parts:
        if part is None:
            layout.addStretch()
        else:
            layout.addWidget(
                theme.label(part, wrap=False) if isinstance(part, str) else part, int(part is grow)
            )
    return layout


def column(*widgets: QWidget, spacing: int = 4) -> QWidget:
    holder = QWidget()
    layout = QVBoxLayout(holder)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for widget in widgets:
        layout.addWidget(widget)
    return holder


def columns(*parts: QWidget, shares: tuple[int, ...] = ()) -> QHBoxLayout:
    """Side by side, equally wide or in these proportions, whatever they hold."""
    layout = QHBoxLayout()
    layout.setSpacing(20)
    for part, share in zip(parts, shares or (1,) * len(parts), strict=True):
        part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        layout.addWidget(part, share)
    return layout


def scrolling(content: QWidget, name: str) -> QScrollArea:
    """`content` with margins, scrolling up and down only."""
    padded = QWidget()
    layout = QVBoxLayout(padded)
    layout.setContentsMargins(14, 4, 14, 12)
    layout.addWidget(content)
    layout.addStretch()
    area = QScrollArea()
    area.setAccessibleName(name)
    area.setWidget(padded)
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area
