"""The case's pages, each with a switch that takes it in or out of the comparison."""

import html

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QAction, QColor, QKeySequence
from PySide6.QtWidgets import QFrame, QTreeWidget, QTreeWidgetItem

from samehand.cases.case import CasePage
from samehand.cases.records import ROLES
from samehand_app.presentation import wording
from samehand_app.window.controllers.results import Results
from samehand_app.window.widgets import theme

_PAGE_ID = Qt.ItemDataRole.UserRole


class ScanList(QTreeWidget):
    def __init__(self, results: Results) -> None:
        super().__init__()
        self._results, self._state = results, results.state
        self.items: dict[int, QTreeWidgetItem] = {}
        self._listed: object = None
        self.setAccessibleName("Scans of the case")
        self.setProperty("kind", "roomy")
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setItemsExpandable(False)
        self.setIndentation(0)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.move_action = QAction("Move to the other side", self)
        self.remove_action = QAction("Remove from the case", self)
        self.remove_action.setShortcut(QKeySequence.StandardKey.Delete)
        self.remove_action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.addActions([self.move_action, self.remove_action])
        self.move_action.triggered.connect(self._move)
        self.remove_action.triggered.connect(self._remove)
        self.itemChanged.connect(self._switched)
        self.currentItemChanged.connect(self._show)
        self.itemClicked.connect(self._show)
        results.changed.connect(self._refresh)
        theme.on_change(self._relist)

    def _page(self, item: QTreeWidgetItem | None) -> CasePage | None:
        page_id = item.data(0, _PAGE_ID) if item else None
        return None if page_id is None else self._state.case.page(page_id)

    def _show(self) -> None:
        if page := self._page(self.currentItem()):
            self._state.show(page.id)

    def _switched(self, item: QTreeWidgetItem) -> None:
        if page := self._page(item):
            used = item.checkState(0) == Qt.CheckState.Checked
            self.setCurrentItem(item)
            self._state.change(
                f"Switch page {'in' if used else 'out'}", self._state.case.with_used(page.id, used)
            )

    def _move(self) -> None:
        if page := self._page(self.currentItem()):
            self._state.move_page(page)

    def _remove(self) -> None:
        if page := self._page(self.currentItem()):
            self._state.remove_page(page)

    def _relist(self) -> None:
        self._listed = None
        self._refresh()

    def _refresh(self) -> None:
        case = self._state.case
        listed = [(page.id, page.role, page.scan) for page in case.pages]
        with QSignalBlocker(self):
            if listed != self._listed:
                self._listed = listed
                self._build()
            remarks = self._remarks()
            for page in case.pages:
                item = self.items[page.id]
                item.setCheckState(0, Qt.CheckState.Checked if page.used else Qt.CheckState.Unchecked)
                item.setText(0, f"{page.label}\n{remarks.get(page.id, '…' if page.used else 'switched out')}")

    def _build(self) -> None:
        self.clear()
        self.items, line = {}, self.fontMetrics().height()
        for role in ROLES:
            heading = QTreeWidgetItem(self, [role.capitalize()])
            heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
            heading.setForeground(0, QColor(getattr(theme.colours(), role)))
            font = self.font()
            font.setBold(True)
            heading.setFont(0, font)
            heading.setSizeHint(0, QSize(0, 2 * line))
            for page in self._state.case.side(role):
                item = self.items[page.id] = QTreeWidgetItem(heading)
                item.setData(0, _PAGE_ID, page.id)
                item.setSizeHint(0, QSize(0, 5 * line // 2))
                item.setToolTip(0, f"<p>{html.escape(page.label)}<br>SHA-256 {page.scan.sha256}</p>")
            if not heading.childCount():
                QTreeWidgetItem(heading, ["None yet"]).setFlags(Qt.ItemFlag.NoItemFlags)
        self.expandAll()

    def _remarks(self) -> dict[int, str]:
        last, case = self._results.last, self._state.case
        if last is None:
            return {}
        used = {page.id for page in case.pages if page.used}
        remarks = {
            i: wording.counted(ink.characters.count, "character")
            for i, ink in last.whole.items()
            if i in used
        }
        if last.finding and not case.hidden:
            for page, sample in zip(last.case.used("known"), last.finding.known.samples, strict=False):
                if sample.stray and page.id in used:
                    remarks[page.id] = "unlike the others"
        return remarks
