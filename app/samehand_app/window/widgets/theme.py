"""The window's theme: its present colours, style sheet and type."""

from collections.abc import Callable
from dataclasses import asdict
from functools import cache
from typing import Literal

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QColor, QPalette
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from samehand_app.presentation.colours import DARK, LIGHT, Colours, tinted

Appearance = Literal["system", "light", "dark"]
Style = Literal["body", "muted", "heading", "title", "figure", "notice"]


_STYLE_SHEET = """
QLabel[kind="muted"] {{ color: {muted}; }}
QLabel[kind="heading"] {{ color: {muted}; font-weight: 600; }}
QLabel[kind="title"] {{ font-size: {title}pt; font-weight: 600; }}
QLabel[kind="figure"] {{ font-size: {figure}pt; font-weight: 600; }}
QLabel[kind="notice"], QFrame[kind="notice"] {{ background: {notice}; padding: 5px 8px; border-radius: 4px; }}
QFrame[kind="target"] {{ border: 2px solid transparent; }}
QFrame[kind="target"][lit="true"] {{ border-color: {accent}; background: {selection}; }}
QFrame[kind="empty"] {{ border: 2px dashed {border}; border-radius: 10px; margin: 4px 10px 12px 10px; }}
QFrame[kind="strip"] {{ background: {notice}; }}
QFrame[kind="strip"] QToolButton {{ color: {accent}; background: none; padding: 1px 3px; }}
QTreeView[kind="roomy"] {{ padding: 4px 2px 4px 6px; background: {window}; }}
QListView[kind="tiles"]::item {{ border: 2px solid transparent; border-radius: 4px; padding-top: 4px; }}
QListView[kind="tiles"]::item:selected {{ background: {selection}; border-color: {accent}; color: {text}; }}
QTableView::item:selected {{ background: {selection}; border: 2px solid {accent}; color: {text}; }}
QLabel:disabled {{ color: {muted}; }}
QToolBar {{ border: none; border-bottom: 1px solid {border}; padding: 3px 6px; spacing: 0; }}
QToolBar::separator {{ background: {border}; width: 1px; margin: 5px 6px; }}
QToolButton {{ border: 1px solid transparent; border-radius: 4px; padding: 3px; }}
QToolButton:hover {{ background: {desk}; }}
QToolButton:checked {{ background: {selection}; }}
QToolButton:focus {{ border-color: {accent}; }}
QToolButton::menu-indicator {{ image: none; }}
QPushButton[kind="primary"] {{
    background: {accent}; color: {on_accent}; border: 2px solid {accent};
    border-radius: 4px; padding: 4px 14px; font-weight: 600;
}}
QPushButton[kind="primary"]:focus {{ border-color: {text}; }}
QPushButton[kind="primary"]:disabled {{ background: {desk}; color: {muted}; border-color: {desk}; }}
QTabWidget::pane {{ border: none; border-top: 1px solid {border}; }}
QTabBar::tab {{ color: {muted}; padding: 6px 9px; border: none; border-bottom: 2px solid transparent; }}
QTabBar::tab:selected {{ color: {text}; border-bottom-color: {accent}; }}
QTabBar::tab:focus {{ background: {selection}; }}
QSplitter::handle, QMainWindow::separator {{ background: {border}; width: 1px; height: 1px; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QStatusBar {{ border-top: 1px solid {border}; }}
QStatusBar::item {{ border: none; }}
"""


class _Current(QObject):
    changed = Signal()
    colours = LIGHT


@cache
def _current() -> _Current:
    return _Current()


def colours() -> Colours:
    return _current().colours


def on_change(restyle: Callable[[], object]) -> None:
    """Call a widget's bound method now, and whenever the theme changes while the widget lives."""
    _current().changed.connect(restyle)
    restyle()


def apply_theme(appearance: Appearance) -> None:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    system_is_dark = application.styleHints().colorScheme() == Qt.ColorScheme.Dark
    chosen = DARK if appearance == "dark" or (appearance == "system" and system_is_dark) else LIGHT
    if application.styleSheet() and chosen is colours():
        return
    if not application.styleSheet():
        application.setStyle("Fusion")
    _current().colours = chosen
    size = application.font().pointSizeF()
    application.setStyleSheet(
        ""
    )  # Qt takes three times as long to replace a sheet as to drop it and set one.
    application.setPalette(_palette(chosen))
    application.setStyleSheet(_STYLE_SHEET.format(title=size + 4, figure=size + 2, **asdict(chosen)))
    QTimer.singleShot(1, _current().changed.emit)  # Plots and icons follow, so that input is heard between.


def _palette(chosen: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(chosen.window))
    text_roles = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)
    for colour, roles in (
        (chosen.window, (role.Window, role.AlternateBase)),
        (chosen.panel, (role.Base, role.Button, role.ToolTipBase)),
        (chosen.text, text_roles),
        (chosen.muted, (role.PlaceholderText,)),
        (chosen.selection, (role.Highlight,)),
        (chosen.accent, (role.Link, role.Accent)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in text_roles:
        palette.setColor(QPalette.ColorGroup.Disabled, each, tinted(chosen.muted, 0.6))
    return palette


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader speak what has just appeared away from the focus."""
    if QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))


def label(text: str = "", style: Style = "body", *, wrap: bool = True) -> QLabel:
    """A label that shows its text as it is, even when a file's name looks like markup."""
    result = QLabel()
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setText(text)
    result.setWordWrap(wrap)
    result.setProperty("kind", style)
    return result


def swatch(colour: str) -> QLabel:
    """A square of one colour, for a key."""
    result = label("■", wrap=False)
    result.setStyleSheet(f"color: {colour}")
    return result
