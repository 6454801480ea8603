"""The case's items under their writers, each with a switch that takes it in or out of the comparisons."""

import html
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QItemSelectionModel, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QAction, QColor, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QFrame, QTreeWidget, QTreeWidgetItem

from samehand.cases.items import CaseItem, CasePage
from samehand.cases.reader import Reader
from samehand.cases.records import ROLES, Id, Role
from samehand.errors import InputError
from samehand.progress import Progress
from samehand_app.presentation import case_words, wording
from samehand_app.presentation.painting import image_of
from samehand_app.window import dialogs
from samehand_app.window.controllers.parts import FIND_SIGNATURES, find_signatures
from samehand_app.window.controllers.results import Results
from samehand_app.window.dialogs.erase import EraseForm
from samehand_app.window.dialogs.item import ItemForm, WriterForm
from samehand_app.window.panels.item_card import FOLD, GLIMPSE, ItemCard
from samehand_app.window.widgets import theme

_ID = Qt.ItemDataRole.UserRole


class ItemList(QTreeWidget):
    def __init__(self, results: Results) -> None:
        super().__init__()
        self._results, self._state = results, results.state
        self.rows: dict[Id, QTreeWidgetItem] = {}
        """By the id of an item or a writer."""
        self._listed: object = None
        self._pictured: dict[Id, CasePage] = {}
        self._asked: list[CasePage] = []
        self._turns = True
        self._on_show: list[Id] = []
        self._written: dict[Id, tuple[object, ...]] = {}
        self._described: tuple[object, ...] = ()
        self.setAccessibleName("Items of the case")
        self.setProperty("kind", "roomy")
        self.setHeaderHidden(True)
        self.setRootIsDecorated(True)
        self.setExpandsOnDoubleClick(False)
        self.setIndentation(0)
        self.setItemDelegate(ItemCard(self))
        self.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.header().setMinimumSectionSize(40)
        self.header().setDefaultSectionSize(40)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.commands: dict[str, QAction] = {}
        for text, run, key in (
            ("Label and details…", self.edit_current, None),
            ("Show beside the others", self._show_beside, None),
            ("Move to the other side", self._move, None),
            ("Join into one item", self._join, None),
            ("Split into its pages", self._split, None),
            (FIND_SIGNATURES, self._find_signatures, None),
            ("Remove from the case", self._remove, QKeySequence.StandardKey.Delete),
            ("Erase the scan from the file…", self.erase, None),
        ):
            action = self.commands[text.rstrip("…")] = QAction(text, self)
            action.setShortcuts(QKeySequence.keyBindings(key) if key else [])
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            action.triggered.connect(run)
            self.addAction(action)
        self.itemChanged.connect(self._switched)
        self.currentItemChanged.connect(self._show)
        self.itemClicked.connect(self._show)
        self.itemDoubleClicked.connect(self.edit_current)
        self.itemSelectionChanged.connect(self._enable)
        results.changed.connect(self._refresh)
        results.changed.connect(self._picture)
        results.changed.connect(self._follow)
        theme.on_change(self._relist)

    def edit_current(self) -> None:
        """The selected item or writer, or else the questioned item on show."""
        key = self._id(self.currentItem()) or self._state.question.questioned
        if self._state.case.writer(key):
            dialogs.show(WriterForm(self, self._state, key))
        elif key:
            dialogs.show(ItemForm(self, self._results, key))

    def erase(self) -> None:
        item = self._item(self.currentItem())
        dialogs.show(EraseForm(self, self._state, item.pages[0].scan.sha256 if item else ""))

    def _id(self, row: QTreeWidgetItem | None) -> Id:
        return int(row.data(0, _ID) or 0) if row else 0

    def _item(self, row: QTreeWidgetItem | None) -> CaseItem | None:
        key, case = self._id(row), self._state.case
        return case.item(key) if key and not case.writer(key) else None

    def _selected(self) -> list[CaseItem]:
        chosen = set(map(self._id, self.selectedItems()))
        return [item for item in self._state.case.items if item.id in chosen]

    def _show(self) -> None:
        key, state = self._id(self.currentItem()), self._state
        if not self._turns:
            return
        if state.case.writer(key):
            state.ask(state.case.question(state.question.questioned, key))
        elif key:
            state.show(state.case.item(key).pages[0].id)

    def _switched(self, row: QTreeWidgetItem) -> None:
        if item := self._item(row):
            used = row.checkState(0) == Qt.CheckState.Checked
            self.setCurrentItem(row)
            case = self._state.case.with_item(item.id, used=used)
            self._state.change(f"Switch item {'in' if used else 'out'}", case)

    def _show_beside(self) -> None:
        shown = [self._state.shown(role) for role in ROLES]
        items = [item for item in self._selected() if item.pages[0] not in shown] or self._selected()
        for item in items:
            self._state.show_beside(item.pages[0].id)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The end of a group's heading folds it. The right button selects without turning the pages."""
        row, self._turns = (
            self.itemAt(event.position().toPoint()),
            event.button() == Qt.MouseButton.LeftButton,
        )
        if row and row.childCount() and event.position().x() > self.viewport().width() - FOLD:
            row.setExpanded(not row.isExpanded())
        else:
            super().mousePressEvent(event)
        self._turns = True

    def _follow(self) -> None:
        """The highlight moves to an item that has just come on show, such as a new region's."""
        case, before = self._state.case, self._on_show
        self._on_show = [case.item_of(page.id).id for role in ROLES if (page := self._state.shown(role))]
        current = self._item(self.currentItem())
        new = [key for key in self._on_show if key not in before]
        if current and current.id not in self._on_show and new:
            with QSignalBlocker(self):
                self.setCurrentItem(self.rows[new[0]], 0, QItemSelectionModel.SelectionFlag.ClearAndSelect)
            self._enable()

    def _picture(self) -> None:
        """Pages are read for the matrix anyway. Those that it leaves out are read after it."""
        reader, lacking = self._results.reader, []
        with QSignalBlocker(self):
            for item in self._state.case.items:
                if self._pictured.get(item.id) == item.pages[0]:
                    continue
                if (pixels := reader.glimpse(item.pages[0])) is not None:
                    self._pictured[item.id] = item.pages[0]
                    self.rows[item.id].setData(0, GLIMPSE, image_of(pixels).copy())
                elif not item.used:
                    lacking.append(item.pages[0])
        if lacking and self._results.current_matrix and lacking != self._asked:
            self._asked, job = lacking, partial(_read, reader, lacking)
            self._results.worker.submit("glimpses", job, lambda _: self._picture(), background=True)

    def _move(self) -> None:
        case = self._state.case
        for item in self._selected():
            case = case.with_owner(item.id, None if item.writer else self._state.writer_name)
        self._state.change("Move to the other side", case)

    def _join(self) -> None:
        self._state.change("Join items", self._state.case.with_joined(*(i.id for i in self._selected())))

    def _split(self) -> None:
        self._state.change("Split item", self._state.case.with_split(self._selected()[0].id))

    def _find_signatures(self) -> None:
        find_signatures(self._results, self._selected()[0])

    def _remove(self) -> None:
        self._state.change(
            "Remove", self._state.case.without(*filter(None, map(self._id, self.selectedItems())))
        )

    def _enable(self) -> None:
        items, anything = self._selected(), any(map(self._id, self.selectedItems()))
        for name, enabled in {
            "Label and details": anything,
            "Show beside the others": items,
            "Move to the other side": items,
            "Join into one item": len(items) > 1 and len({item.writer for item in items}) == 1,
            "Split into its pages": len(items) == 1 and len(items[0].pages) > 1,
            FIND_SIGNATURES: len(items) == 1,
            "Remove from the case": anything,
            "Erase the scan from the file": items,
        }.items():
            self.commands[name].setEnabled(bool(enabled))

    def _relist(self) -> None:
        self._listed, self._described = None, ()
        self._refresh()
        self._picture()

    def _refresh(self) -> None:
        case = self._state.case
        described = case.items, case.writers, self._results.matrix, case.hidden
        if described == self._described:
            return
        self._described, listed = described, [(item.id, item.writer) for item in case.items]
        with QSignalBlocker(self):
            if listed != self._listed:
                self._listed = listed
                self._build()
            for writer in case.writers:
                self.rows[writer.id].setText(0, writer.name)
            strays = self._strays()
            for item in case.items:
                self._write(item, item.id in strays)
        self._enable()

    def _build(self) -> None:
        current, place = self._id(self.currentItem()), self.verticalScrollBar().value()
        folded = [key for key, row in self.rows.items() if row.childCount() and not row.isExpanded()]
        self.clear()
        self._pictured = {}
        self.rows, self._written, case = {}, {}, self._state.case
        self._add_group("Questioned", "questioned", 0)
        for writer in case.writers:
            self._add_group(writer.name, "known", writer.id)
        if not case.writers:
            self._add_group("Known", "known", None)
        self.expandAll()
        for key in self.rows.keys() & folded:
            self.rows[key].setExpanded(False)
        if current in self.rows:
            self.setCurrentItem(self.rows[current])
        self.verticalScrollBar().setValue(place)

    def _add_group(self, name: str, role: Role, writer: Id | None) -> None:
        heading, font, line = QTreeWidgetItem(self, [name]), self.font(), self.fontMetrics().height()
        heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
        heading.setForeground(0, QColor(getattr(theme.colours(), role)))
        font.setBold(True)
        heading.setFont(0, font)
        heading.setSizeHint(0, QSize(0, 2 * line))
        if writer:
            self.rows[writer] = heading
            heading.setData(0, _ID, writer)
            heading.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
        for item in () if writer is None else self._state.case.items_by(writer):
            row = self.rows[item.id] = QTreeWidgetItem(heading)
            row.setData(0, _ID, item.id)
        if not heading.childCount():
            QTreeWidgetItem(heading, ["None yet"]).setFlags(Qt.ItemFlag.NoItemFlags)

    def _strays(self) -> set[Id]:
        matrix = self._results.matrix
        if matrix is None or self._state.case.hidden:
            return set()
        return {
            item
            for writer, agreement in matrix.agreements.items()
            for item, hand in zip(matrix.sides[writer].items, agreement.groups, strict=True)
            if hand
        }

    def _write(self, item: CaseItem, stray: bool) -> None:
        measured = self._results.measured_item(item.id)
        lines = ["switched out"] if not item.used else ["…"]
        if item.used and measured:
            amount = wording.counted(measured.measurement.characters, "character")
            lines = ["unlike the others" if stray else amount, case_words.kind_of(measured)]
        if self._written.get(item.id) != (written := (item, lines)):
            self._written[item.id], row = written, self.rows[item.id]
            row.setCheckState(0, Qt.CheckState.Checked if item.used else Qt.CheckState.Unchecked)
            row.setText(0, "\n".join([item.label, *lines]))
            scans = {page.scan.sha256: page.scan.name for page in item.pages}
            about = [item.label, case_words.details_in_words(item.details), *lines]
            about += [line for sha256, name in scans.items() for line in (name, f"SHA-256 {sha256}")]
            row.setToolTip(0, f"<p>{'<br>'.join(map(html.escape, filter(None, about)))}</p>")


def _read(reader: Reader, pages: list[CasePage], progress: Progress) -> None:
    for done, page in enumerate(pages):
        progress(f"Reading {page.label}", done, len(pages))
        if reader.glimpse(page) is None:
            with suppress(InputError):  # It is named when the item is looked at or switched in.
                reader.reading(page)
