"""A pair whose truth is told, with the reasons why it misleads."""

import html
from collections.abc import Iterator
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QVBoxLayout, QWidget

from samehand.classroom.deck import Deck
from samehand.classroom.pairs import Account, Draw, account_of
from samehand.classroom.population import BRINK_MINIMA
from samehand.simulation.synthetic.schools import SMALL_LETTERS
from samehand_app.window.classroom import words
from samehand_app.window.classroom.board import Board
from samehand_app.window.classroom.figure import Figure
from samehand_app.window.classroom.pages import Pictures, TwoPages, heading, pictures_of
from samehand_app.window.classroom.slider import Gauge, gauge_key
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import columns, row

_PARAGRAPH = '<p style="margin: 0 0 7px 0">{}</p>'
_OTHER_WIDTH = 1.25
"""The ratio of two ink widths from which it is worth a remark."""


@dataclass(frozen=True, eq=False)
class Told:
    account: Account
    pages: Pictures
    same_words: Pictures | None

    @property
    def headline(self) -> str:
        pair = self.account.pair
        return f"Truth: {words.truth(pair.draw.same_writer)}. SameHand: {words.found(pair.finding)}."


def told(deck: Deck, draw: Draw) -> Told:
    """For the worker."""
    account = account_of(deck, draw)
    same_words = pictures_of(*account.hands.same_words) if account.hands else None
    return Told(account, pictures_of(account.pair.questioned, account.pair.known), same_words)


class AccountPanel(QWidget):
    def __init__(self, board: Board) -> None:
        super().__init__()
        self.told: Told | None = None
        self.pages, self.gauge, self.why = TwoPages(Qt.Orientation.Horizontal), Gauge(), theme.label()
        self.why.setTextFormat(Qt.TextFormat.RichText)
        self.why.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.why.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.same_words = QCheckBox("Have both hands write the same words")
        title, left = heading("Why"), QWidget()
        reasons = QVBoxLayout(left)
        reasons.setContentsMargins(0, 0, 0, 0)
        reasons.addLayout(row(title, self.same_words, grow=title))
        reasons.addWidget(self.why, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.pages, 4)
        layout.addLayout(columns(left, Figure(board, self.gauge, gauge_key), shares=(3, 2)), 3)
        self.same_words.toggled.connect(self._show_pages)

    def tell(self, pair: Told | None) -> None:
        self.told = pair
        self.setVisible(pair is not None)
        self.gauge.set_finding(pair.account.pair.finding if pair else None)
        if pair:
            self.same_words.setVisible(pair.same_words is not None)
            self.why.setText("".join(_PARAGRAPH.format(html.escape(each)) for each in _reasons(pair.account)))
            self._show_pages()

    def _show_pages(self) -> None:
        if not self.told:
            return
        pair, hands = self.told.account.pair, self.told.account.hands
        if self.same_words.isChecked() and hands and self.told.same_words:
            self.pages.set_pictures(self.told.same_words)
            self.pages.set_amounts(*hands.same_words, pair.writers)
        else:
            self.pages.set_pictures(self.told.pages)
            self.pages.set_amounts(pair.questioned, pair.known, pair.writers)


def _reasons(account: Account) -> Iterator[str]:
    pair, hands, fuller = account.pair, account.hands, account.fuller
    if hands:
        forms = f"{hands.shared_forms} of the {len(SMALL_LETTERS)} small letters"
        slants = f"{hands.slants[0]:.0f}° and {hands.slants[1]:.0f}°"
        if pair.draw.same_writer:
            days = ", of which one was a bad day" * hands.bad_day
            yield f"One hand on two days{days}. It kept the form of {forms}, and its slant was {slants}."
        else:
            who = (
                "Two pupils who learned from one copybook"
                if pair.look_alikes
                else "Two writers of two schools"
            )
            yield f"{who}. They form {forms} in the same way, and their slants are {slants}."
    first, second = account.ink_widths
    if max(first, second) > _OTHER_WIDTH * min(first, second):
        yield f"The pens differ: their ink is {first:.2f} and {second:.2f} mm wide."
    if (count := pair.questioned.characters.count) < 0.9 * BRINK_MINIMA["hinge"]:
        yield f"About {count:.0f} characters show only some of a hand's habits. Brink asks for 100."
    elif not hands:
        yield "It is not for lack of text. Look for a shared school, or for a change of speed or posture."
    pages = sum(sample.counted for sample in fuller.known.samples)
    known = f"{pages} known pages" if pages > 1 else "the one known page"
    yield f"With the whole questioned page and {known}, SameHand's finding is: {words.found(fuller)}."
