"""Type and controls that grow with the window, so that the back row can read them."""

from PySide6.QtWidgets import QApplication, QBoxLayout, QGridLayout, QLayout, QWidget

from samehand_app.window.widgets import theme

_REFERENCE = 1366, 730, 11.5
"""In a window of this width and height the type has this many points at 96 dpi, and it grows in step."""
_STYLE = """
* {{ font-size: {body}pt; }}
QLabel[kind="title"] {{ font-size: {title}pt; }}
QLabel[kind="figure"] {{ font-size: {figure}pt; }}
QCheckBox, QRadioButton {{ spacing: {gap}px; }}
QCheckBox::indicator, QRadioButton::indicator {{ width: {box}px; height: {box}px; }}
QSlider {{ min-height: {handle}px; }}
QSlider::groove {{ height: {gap}px; background: {border}; border-radius: {round}px; }}
QSlider::handle {{ width: {box}px; margin: -{overhang}px 0; background: {accent}; border-radius: {gap}px; }}
QSlider::handle:focus {{ background: {text}; }}
QSlider::handle:disabled {{ background: {border}; }}
QPushButton {{ padding: {round}px {box}px; }}
#contents {{ background: {panel}; border-right: 1px solid {border}; }}
#contents QPushButton[kind="view"] {{
    border: 1px solid transparent; border-radius: 4px; padding: 1px {gap}px; text-align: left;
}}
#contents QPushButton[kind="view"]:hover {{ background: {window}; }}
#contents QPushButton[kind="view"]:checked {{ background: {selection}; }}
#contents QPushButton[kind="view"]:focus {{ border-color: {accent}; }}
#contents QLabel {{ font-size: {small}pt; padding: {gap}px {round}px 0; }}
"""


class TypeSize:
    def __init__(self, window: QWidget, content: QWidget) -> None:
        """The gaps of `content` grow too. Its layouts must be complete, and never be replaced."""
        self._window = window
        layouts = [
            each for each in content.findChildren(QLayout) if isinstance(each, QBoxLayout | QGridLayout)
        ]
        self._gaps = [(each, each.spacing(), each.contentsMargins()) for each in layouts]

    def fit(self) -> None:
        window, (width, height, points) = self._window, _REFERENCE
        scale = min(window.width() / width, window.height() / height)
        body = max(
            round(2 * points * scale * 96 / window.logicalDpiY()) / 2, QApplication.font().pointSizeF()
        )
        gap = round(body * window.logicalDpiY() / 200)
        style = _STYLE.format(
            body=body,
            small=0.85 * body,
            title=1.5 * body,
            figure=1.15 * body,
            gap=gap,
            round=gap // 2,
            box=3 * gap - 2,
            overhang=gap * 3 // 2,
            handle=5 * gap,
            **vars(theme.colours()),
        )
        if style != window.styleSheet():
            window.setStyleSheet(style)
            for layout, spacing, margins in self._gaps:
                layout.setSpacing(round(spacing * max(scale, 1)))
                layout.setContentsMargins(margins * max(scale, 1.0))
