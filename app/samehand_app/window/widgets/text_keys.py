"""Keeps a window's commands on their keys while a text field has the focus."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

KEYS = "Ctrl+U", "Ctrl+E", "Ctrl+K"
"""On Linux, Qt's text fields take these to erase the line, go to its end, and erase the rest of it."""


class TextKeys(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        offered = event.type() in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)
        if (
            offered
            and isinstance(event, QKeyEvent)
            and QKeySequence(event.keyCombination()).toString() in KEYS
        ):
            event.ignore()
            return True
        return False

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        if old:
            old.removeEventFilter(self)
        if new and new.window() is self._window:
            new.installEventFilter(self)
