"""How many hands wrote the item on show, or all its fellows, and the button that makes an item of each."""

import html
from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QHideEvent, QIcon, QPainter, QPixmap, QShowEvent
from PySide6.QtWidgets import QComboBox, QVBoxLayout, QWidget

from samehand.cases.hands import Hands, Share, are_apart, hands_in, with_hands
from samehand.cases.items import CaseItem
from samehand.cases.page_images import GLIMPSE
from samehand.cases.records import Id
from samehand.ink.values import Box, Polygon
from samehand_app.presentation import hand_words
from samehand_app.presentation.painting import image_of
from samehand_app.window import dialogs
from samehand_app.window.controllers.followed import Followed
from samehand_app.window.controllers.results import Results
from samehand_app.window.pages.hand_overlay import HandOverlay, paint_key
from samehand_app.window.pages.panes import Panes
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import row
from samehand_app.window.widgets.table import Table

HANDS = "hands"
"""The name of the overlay, and the worker's topic."""
_GLIMPSE = QSize(GLIMPSE[0] * 3 // 4, GLIMPSE[1] * 3 // 4)
_HIDDEN = "The groups are hidden with the finding, until your opinion is recorded."
_NO_PAGE = "Open a page or a diary, and its lines are grouped by hand. No known writer is needed."


class HandsPanel(QWidget):
    def __init__(self, results: Results, panes: Panes) -> None:
        super().__init__()
        self._results, self._state, self._panes = results, results.state, panes
        self._grouping: Followed[Hands] = Followed(self, results.worker, HANDS)
        self._visited = -1, -1
        self.summary, self.note = theme.label(style="figure"), theme.label(style="muted")
        self.scope = QComboBox()
        self.scope.setAccessibleName("What is grouped")
        self.scope.addItems(["The item on show", "All questioned items"])
        self.scope.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.make = dialogs.button("Make an item of each hand", self._make_items, primary=True)
        self.table = Table("Hands", ("Writing", "Hand", "Characters", "Where"))
        self.table.setIconSize(_GLIMPSE)
        header = row(self.summary, self.scope, self.make, grow=self.summary)
        header.setContentsMargins(10, 6, 10, 0)
        self.note.setContentsMargins(10, 0, 10, 6)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(header)
        layout.addWidget(self.table, 1)
        layout.addWidget(self.note)
        self.table.itemClicked.connect(self._visit)
        self.table.itemActivated.connect(self._visit)
        self._grouping.changed.connect(self._show)
        results.retried.connect(self._grouping.drop)
        for changed in results.changed, panes.changed, self.scope.currentIndexChanged:
            changed.connect(self._follow)

    @property
    def hands(self) -> Hands | None:
        return self._grouping.result

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def hideEvent(self, event: QHideEvent) -> None:
        self._grouping.drop()

    def _items(self) -> Sequence[CaseItem]:
        """The item on show, or all that are in use beside it: the questioned ones, or its writer's."""
        if not (item := self._panes.active.corrections.item):
            return ()
        self.scope.setItemText(1, "All this writer's samples" if item.writer else "All questioned items")
        fellows = [each for each in self._state.case.items_by(item.writer) if each.used]
        return fellows if self.scope.currentIndex() and fellows else [item]

    def _follow(self) -> None:
        if not self.isVisible():
            return
        pages = tuple(page for item in self._items() for page in item.pages)
        if pages and not self._state.case.hidden:
            self._grouping.follow(pages, partial(hands_in, pages, self._results.reader))
        else:
            self._grouping.drop()
        self._write()

    def _show(self) -> None:
        outlines: dict[Id, list[tuple[int, Polygon]]] = {}
        hands = self.hands.shares if self.hands else ()
        self.table.clear()
        self._visited = -1, -1
        for hand, shares in enumerate(hands):
            for share in shares if hands[1:] else ():
                outlines.setdefault(share.page.id, []).extend((hand, each) for each in share.outlines)
            line = self.table.set_row(hand, ())
            line.setIcon(0, _glimpse(max(shares, key=lambda share: share.written.characters), hand))
        self._panes.lay_over_all(HANDS, {page: HandOverlay(own) for page, own in outlines.items()})
        self._write()

    def _write(self) -> None:
        case, hands = self._state.case, self.hands
        if hands and not set(hands.pages) <= set(case.pages):
            return  # The case has just changed, and `_follow` is about to hear of it.
        self.make.setEnabled(bool(hands and hands.shares[1:] and not are_apart(case, hands)))
        if hands is None:
            waiting = "Grouping the lines…" if self._grouping.awaited else "How many hands?"
            self.summary.setText(waiting)
            self.note.setText(self._grouping.problem or (_HIDDEN * case.hidden if case.pages else _NO_PAGE))
            return
        written = [[share.written for share in shares] for shares in hands.shares]
        self.summary.setText(hand_words.hands_in_words(written))
        self.note.setText(" ".join(hand_words.cautions(written)))
        for hand, shares in enumerate(hands.shares):
            places = [self._place_of(share, hands) for share in shares]
            characters = f"{hand_words.characters_of(written[hand]):,.0f}"
            line = self.table.set_row(hand, ("", f"Hand {hand + 1}", characters, "; ".join(places)))
            line.setToolTip(3, f"<p>{'<br>'.join(map(html.escape, places))}</p>")
        self.table.fit_columns()

    def _place_of(self, share: Share, hands: Hands) -> str:
        item, lines = self._state.case.item_of(share.page.id), hand_words.lines_in_words(share.written)
        names = [item.label] * (item.pages != hands.pages)
        names += [f"page {item.pages.index(share.page) + 1}"] * (len(item.pages) > 1)
        name = ", ".join(names)
        return lines if not name else f"all of {name}" if share.alone else f"{name}: {lines}"

    def _visit(self) -> None:
        """Each click on a hand goes to the next place where it wrote."""
        if self.hands and (hand := self.table.row) >= 0:
            places = [(share.page, each) for share in self.hands.shares[hand] for each in share.outlines]
            self._visited = hand, self._visited[1] + 1 if self._visited[0] == hand else 0
            if places:
                page, outline = places[self._visited[1] % len(places)]
                self._panes.turn_to(page.id, Box.of_points(np.array(outline)))

    def _make_items(self) -> None:
        if hands := self.hands:
            case, against = with_hands(self._state.case, hands), self._state.question.against
            first, second = case.items[-len(hands.shares) :][:2]
            self._state.change("Make an item of each hand", case)
            if not first.writer:
                self._state.ask(case.question(first.id, against if case.writer(against) else second.id))
            self._state.told.emit(
                f"{len(hands.shares)} new items stand in for the old, which are switched out."
            )
            self.scope.setCurrentIndex(1)


def _glimpse(share: Share, hand: int) -> QIcon:
    """A few of the hand's words, inside its outline."""
    pixmap = QPixmap(*GLIMPSE)
    pixmap.fill(Qt.GlobalColor.white)
    with QPainter(pixmap) as painter:
        painter.drawImage(6, (pixmap.height() - len(share.glimpse)) // 2, image_of(share.glimpse))
        paint_key(painter, QRectF(pixmap.rect()).adjusted(1, 3, -1, -3), hand)
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon
