"""The strip above the pages: ways to begin while the case is empty, and the example's label."""

from collections.abc import Callable

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from samehand_app.window import dialogs
from samehand_app.window.controllers.state import CaseState
from samehand_app.window.widgets import theme

SYNTHETIC = (
    "Synthetic example: a program wrote these pages, and the figures say nothing about real handwriting."
)


class Welcome(QWidget):
    def __init__(
        self, state: CaseState, open_example: Callable[[], None], open_case: Callable[[], None]
    ) -> None:
        super().__init__()
        self._state = state
        self.example_button = dialogs.button("Open an example", open_example)
        self.example_button.setToolTip("A case of synthetic pages, to try things on")
        self.synthetic = theme.label(SYNTHETIC, "notice")
        self._greeting = QWidget()
        words = QVBoxLayout()
        words.setSpacing(2)
        words.addWidget(theme.label("Are they by the same hand?", "title"))
        words.addWidget(theme.label("Open a scan on each side. Nothing leaves this computer.", "muted"))
        row = QHBoxLayout(self._greeting)
        row.setContentsMargins(12, 14, 12, 12)
        row.addLayout(words, 1)
        row.addWidget(self.example_button)
        row.addWidget(dialogs.button("Open a case…", open_case))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self._greeting)
        layout.addWidget(self.synthetic)
        state.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self._greeting.setVisible(not self._state.case.pages)
        self.synthetic.setVisible(self._state.example and bool(self._state.case.pages))
