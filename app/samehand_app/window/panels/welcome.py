"""The strip above the pages: ways to begin while the case is empty, and the example's label."""

from collections.abc import Callable

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from samehand_app.window import dialogs
from samehand_app.window.controllers.state import CaseState
from samehand_app.window.widgets import theme

SYNTHETIC = (
    "Synthetic example: a program wrote these pages, and the figures say nothing about real handwriting."
)
REVIEW = "Review copy: examine the items, record your own opinion, save, and hand the file back."


class Welcome(QWidget):
    def __init__(
        self, state: CaseState, open_example: Callable[[], None], open_case: Callable[[], None]
    ) -> None:
        super().__init__()
        self._state = state
        self.example_button = dialogs.button("Open an example", open_example)
        self.example_button.setToolTip("A case of synthetic pages, to try things on")
        self.synthetic = theme.label(SYNTHETIC, "notice")
        self.review = theme.label(REVIEW, "notice")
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
        layout.addWidget(self.review)
        state.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self._greeting.setVisible(not self._state.case.pages)
        self.review.setVisible(self._state.case.review_copy is not None)
        self.synthetic.setVisible(self._state.example and bool(self._state.case.pages))
