"""The open writer's samples: each one's own result, and whether they agree with each other."""

import html

from PySide6.QtWidgets import QVBoxLayout, QWidget

from samehand.cases.entries import SampleResult
from samehand.cases.examine import Examination
from samehand_app.presentation import case_words, wording
from samehand_app.window.controllers.results import Results
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.table import Table

_COLUMNS = (
    "Sample",
    "Characters",
    "Kind",
    "By itself",
    "Likelihood ratio",
    "With the others",
    "Details",
    "Remarks",
)
_NOTHING = "Once there is a finding on a writer with several samples, each one's own result is shown here."
_ABOUT = "The finding rests on the samples together: the best of them alone would overstate it."
_MIXED = "Switch the odd ones out, or give them to another writer."


class SamplesPanel(QWidget):
    def __init__(self, results: Results) -> None:
        super().__init__()
        self._results, self._state = results, results.state
        self._shown: tuple[object, ...] = ()
        self._samples: tuple[SampleResult, ...] = ()
        self.table, self.note = Table("The writer's samples", _COLUMNS), theme.label(_NOTHING, "muted")
        self.note.setContentsMargins(10, 0, 10, 6)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.table)
        layout.addWidget(self.note)
        self.table.itemSelectionChanged.connect(self._show_page)
        results.changed.connect(self._refresh)

    def _show_page(self) -> None:
        if self.table.selectedItems() and self._samples:
            self._state.show(self._state.case.item(self._samples[self.table.row].item).pages[0].id)

    def _refresh(self) -> None:
        case = self._state.case
        examination = None if case.hides(self._state.question) else self._results.current
        if (examination, case.items) != self._shown:
            self._shown, self._samples = (examination, case.items), ()
            self.table.clear()
            self.note.setText(_NOTHING)
            if examination and examination.samples:
                self._fill(examination)

    def _fill(self, examination: Examination) -> None:
        self._samples, known = examination.samples, examination.measured["known"]
        kind = examination.finding.kind if examination.finding else "text"
        for row, sample in enumerate(self._samples):
            cells = [
                sample.label,
                f"{sample.characters:,.0f}",
                case_words.kind_of(known.items[sample.item]),
                wording.decision_of(sample, kind),
                wording.ratio_of(sample),
                case_words.fit_in_words(sample),
                case_words.details_in_words(self._state.case.item(sample.item).details),
                " ".join(sample.reasons) if sample.log10_lr is None else "",
            ]
            line = self.table.set_row(row, cells)
            for column in len(cells) - 2, len(cells) - 1:
                line.setToolTip(column, f"<p>{html.escape(cells[column])}</p>" * bool(cells[column]))
        self.table.fit_columns()
        groups = sorted({sample.hand for sample in self._samples})
        hands = [[sample.label for sample in self._samples if sample.hand == hand] for hand in groups]
        self.note.setText(
            f"{case_words.agreement_in_words(known.side.name, hands)} {_MIXED if hands[1:] else _ABOUT}"
        )
