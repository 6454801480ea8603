"""What was noticed about a page, in full unless that would crowd the page out."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSizePolicy, QToolButton

from samehand_app.window.widgets import theme

_BESIDE_TEXT = 66
"""The margins and the button, in pixels."""


class Notices(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("kind", "strip")
        self.notices: tuple[str, ...] = ()
        self.text = theme.label()
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.unfold = QToolButton()
        self.unfold.setCheckable(True)
        self.unfold.setChecked(True)
        self.unfold.setAccessibleName("Show all notices about this page")
        row = QHBoxLayout(self)
        row.setContentsMargins(10, 3, 4, 3)
        row.addWidget(self.text, 1)
        row.addWidget(self.unfold, alignment=Qt.AlignmentFlag.AlignBottom)
        self._chosen, self._room = False, 0
        self.unfold.clicked.connect(self._choose)
        self.hide()

    def set_notices(self, notices: Sequence[str]) -> None:
        if tuple(notices) != self.notices:
            self.notices = tuple(notices)
            self.setAccessibleName(" ".join(notices))
            self.setVisible(bool(notices))
            self._write()

    def set_room(self, height: int) -> None:
        """Notices that need more are folded, until the examiner chooses."""
        self._room = height
        self._write()

    def _choose(self) -> None:
        self._chosen = True
        self._write()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._write()

    def _write(self) -> None:
        whole, across = " ".join(self.notices), QRect(0, 0, self.width() - _BESIDE_TEXT, 0)
        needed = self.fontMetrics().boundingRect(across, Qt.TextFlag.TextWordWrap, whole).height()
        if not self._chosen:
            self.unfold.setChecked(needed <= self._room)
        self.text.setMinimumHeight(needed if self.unfold.isChecked() else 0)
        unfolded, first = self.unfold.isChecked(), self.notices[0] if self.notices else ""
        self.unfold.setText(
            "Fold" if unfolded else f"Read all {len(self.notices)}" if self.notices[1:] else "Read"
        )
        room = self.width() - self.unfold.sizeHint().width() - 24
        brief = self.fontMetrics().elidedText(first, Qt.TextElideMode.ElideRight, room)
        self.text.setWordWrap(unfolded)
        self.text.setText(whole if unfolded else brief)
        self.unfold.setEnabled((brief,) != self.notices)
        if not self.unfold.isEnabled():
            self.unfold.setText("")
