"""Commands by name, each enabled, ticked and drawn as the window's state and theme require."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from samehand_app.window.widgets import icons, theme


class Actions(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._named: dict[str, QAction] = {}
        self._icons: dict[QAction, str] = {}
        self._enabled: dict[QAction, Callable[[], object]] = {}
        self._ticked: dict[QAction, Callable[[], object]] = {}
        theme.on_change(self._draw_icons)

    def __getitem__(self, name: str) -> QAction:
        """By its text, without the mnemonic and the ellipsis."""
        return self._named[name]

    def add(
        self,
        menu: QMenu,
        text: str,
        run: Callable[[], object],
        *keys: str | QKeySequence.StandardKey,
        icon: str = "",
        when: Callable[[], object] | None = None,
        ticked: Callable[[], object] | None = None,
    ) -> QAction:
        name = text.replace("&", "").rstrip("…")
        action = self._named[name] = QAction(text, self)
        action.setShortcuts(list(dict.fromkeys(each for key in keys for each in _sequences(key))))
        shortcut = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(f"{name} ({shortcut})" if shortcut else name)
        action.setIconVisibleInMenu(False)
        action.triggered.connect(lambda: self._run(run))
        menu.addAction(action)
        if icon:
            self._icons[action] = icon
            action.setIcon(icons.icon(icon))
        if when:
            self._enabled[action] = when
        if ticked:
            action.setCheckable(True)
            self._ticked[action] = ticked
        return action

    def refresh(self) -> None:
        for action, when in self._enabled.items():
            action.setEnabled(bool(when()))
        for action, ticked in self._ticked.items():
            action.setChecked(bool(ticked()))

    def _run(self, run: Callable[[], object]) -> None:
        run()
        self.refresh()

    def _draw_icons(self) -> None:
        for action, name in self._icons.items():
            action.setIcon(icons.icon(name))


def _sequences(key: str | QKeySequence.StandardKey) -> list[QKeySequence]:
    return [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
