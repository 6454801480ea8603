"""The two examiners' opinions side by side, and the reviewer's agreement or disagreement with each."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from samehand.cases.bench_records import Review
from samehand.cases.items import same_name
from samehand.cases.opinions import changes_since, standing
from samehand.cases.records import Id, Opinion
from samehand.cases.reviews import opinion_pairs, signed_off
from samehand_app.presentation.case_words import against, signed, staleness
from samehand_app.presentation.observation_words import review_in_words
from samehand_app.window import dialogs
from samehand_app.window.controllers.state import CaseState
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import column, scrolling

_ANSWERS = "Agrees", "Disagrees"


class SignOffForm(QDialog):
    def __init__(self, parent: QWidget, state: CaseState, reviews: Sequence[Review]) -> None:
        super().__init__(parent)
        self._state, self._reviews = state, reviews
        self.setWindowTitle("Sign off the review")
        self.reviewer, self.signature, self.comment = QComboBox(), QLineEdit(), QPlainTextEdit()
        self.reviewer.addItems([each.reviewer for each in reviews])
        self.reviewer.setCurrentIndex(reviews.index(state.case.reviews[-1]))
        self.answers: dict[Id, QComboBox] = {}
        self.comment.setTabChangesFocus(True)
        self.comment.setMaximumHeight(4 * self.fontMetrics().height())
        self.standing, self.lacking = theme.label(style="figure"), theme.label(style="muted")
        self.buttons = dialogs.buttons(self, "Sign off")
        self.buttons.button(QDialogButtonBox.StandardButton.Cancel).setText("Later")
        self._pairs = QVBoxLayout()
        form = QFormLayout(self)
        form.addRow(self.standing)
        form.addRow("&Reviewer", self.reviewer)
        form.setRowVisible(self.reviewer, len(reviews) > 1)
        form.addRow(self._pairs)
        form.addRow("&Comment", self.comment)
        form.addRow("&Signed by", self.signature)
        form.addRow(self.lacking)
        form.addRow(self.buttons)
        self.resize(820, min(280 + 110 * len(opinion_pairs(state.case, reviews[-1])), 660))
        self.reviewer.currentIndexChanged.connect(self._list)
        self.comment.textChanged.connect(self._check)
        self.signature.textChanged.connect(self._check)
        self.accepted.connect(self._sign)
        self._list()

    @property
    def review(self) -> Review:
        return self._reviews[self.reviewer.currentIndex()]

    def _list(self) -> None:
        case, review, table = self._state.case, self.review, QWidget()
        if (old := self._pairs.takeAt(0)) and (widget := old.widget()):
            widget.deleteLater()
        self.standing.setText(review_in_words(case, review))
        self.signature.setPlaceholderText(f"{review.reviewer} types their name here")
        grid, self.answers = QGridLayout(table), {}
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(18)
        pairs: list[tuple[Opinion | None, Opinion | None]] = [*opinion_pairs(case, review)]
        paired = {second.id for _, second in pairs if second}
        pairs += [(None, o) for o in standing(case) if o.examiner == review.reviewer and o.id not in paired]
        for row, (first, second) in enumerate(pairs):
            question = against(*next(each.names for each in (first, second) if each))
            grid.addWidget(theme.label(question, "heading"), 2 * row, 0, 1, 3)
            for at, opinion in enumerate((first, second)):
                grid.addWidget(self._described(opinion), 2 * row + 1, at, Qt.AlignmentFlag.AlignTop)
                grid.setColumnStretch(at, 1)
            if first and second:
                answer = self.answers[first.id] = QComboBox(placeholderText="Choose…")
                answer.setAccessibleName(f"Whether the reviewer agrees on {question}")
                answer.addItems(_ANSWERS)
                answer.setCurrentIndex(0 if same_name(first.conclusion, second.conclusion) else -1)
                answer.currentIndexChanged.connect(self._check)
                grid.addWidget(answer, 2 * row + 1, 2, Qt.AlignmentFlag.AlignTop)
        notes = [theme.label(f"{review.reviewer}'s notes: {review.notes}")] if review.notes else []
        self._pairs.addWidget(scrolling(column(table, *notes, spacing=12), "The opinions"))
        self._check()

    def _described(self, opinion: Opinion | None) -> QWidget:
        if opinion is None:
            return theme.label("No opinion", "muted")
        stale = staleness(changes_since(opinion, self._state.case))
        who = signed(opinion, f"{opinion.time.astimezone():%Y-%m-%d}")
        parts: tuple[tuple[str, theme.Style], ...] = (
            (opinion.conclusion, "figure"),
            (who, "muted"),
            (opinion.grounds, "body"),
            (stale, "notice"),
        )
        return column(*(theme.label(text, style) for text, style in parts if text), spacing=2)

    def _check(self) -> None:
        answers = [each.currentIndex() for each in self.answers.values()]
        needs = {
            "No question has an opinion by both examiners.": not answers,
            "Say for each question whether the reviewer agrees.": -1 in answers,
            "A disagreement needs a comment.": 1 in answers and not self.comment.toPlainText().strip(),
            f"Only {self.review.reviewer} signs.": not same_name(self.signature.text(), self.review.reviewer),
        }
        lacking = next((words for words, lacks in needs.items() if lacks), "")
        self.lacking.setText(lacking or "The sign-off is dated, and cannot be undone.")
        self.buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(not lacking)

    def _sign(self) -> None:
        agrees = {key: answer.currentIndex() == 0 for key, answer in self.answers.items()}
        self._state.seal(signed_off(self._state.case, self.review.id, agrees, self.comment.toPlainText()))
        self._state.told.emit(review_in_words(self._state.case, self._state.case.reviews[-1]))
