"""The comparison chart: forms written alike beside those written otherwise, and what the report will hold."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from samehand.evidence.explain.exhibit import exhibit, standing
from samehand.evidence.explain.values import Chart
from samehand.ink.values import Ink
from samehand_app.window import dialogs
from samehand_app.window.panels.evidence.pairs import PairList
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import row


class ChartView(QWidget):
    chosen = Signal(object)
    picked = Signal(tuple)

    def __init__(self) -> None:
        super().__init__()
        self.chart = Chart((), (), 0)
        self._picks: tuple[str, ...] | None = None
        self._ticked: list[str] = []
        self.matches, self.differences = PairList("Forms written alike"), PairList("Forms written otherwise")
        self._headings = theme.label(style="heading", wrap=False), theme.label(style="heading", wrap=False)
        self.summary = theme.label(style="muted")
        self.untick = dialogs.button("Untick all", lambda: self._pick(()))
        layout = QGridLayout(self)
        layout.setContentsMargins(8, 4, 8, 2)
        layout.setVerticalSpacing(3)
        layout.setHorizontalSpacing(12)
        for column, (pairs, stretch) in enumerate(((self.matches, 3), (self.differences, 2))):
            layout.addWidget(self._headings[column], 0, column)
            layout.addWidget(pairs, 1, column)
            layout.setColumnStretch(column, stretch)
            pairs.chosen.connect(self.chosen)
            pairs.pairs.ticked.connect(self._tick)
        layout.addLayout(row(self.summary, self.untick, grow=self.summary), 2, 0, 1, 2)
        self.matches.chosen.connect(self.differences.clearSelection)
        self.differences.chosen.connect(self.matches.clearSelection)

    def set_chart(self, chart: Chart, questioned: Sequence[Ink], known: Sequence[Ink]) -> None:
        self.chart = chart
        self.matches.pairs.set_pairs(chart.pairs, chart.writers, questioned, known)
        self.differences.pairs.set_pairs(chart.differences, chart.writers, questioned, known)
        self._headings[0].setText(f"Written alike, rarest first ({len(chart.pairs)})")
        self._headings[1].setText(f"Written otherwise, strongest first ({len(chart.differences)})")
        self.set_picks(self._picks)

    def set_picks(self, picks: Sequence[str] | None) -> None:
        """None until the examiner has picked."""
        self._picks = None if picks is None else tuple(picks)
        shown = exhibit(self.chart, picks)
        self._ticked = [pair.key for pair in shown.pairs + shown.differences]
        for pairs in self.matches, self.differences:
            pairs.pairs.set_in_report(self._ticked)
        self.untick.setEnabled(bool(self._ticked))
        self.summary.setText(
            f"Questioned left, known right. {'Your picks' if shown.picked else 'Suggested'} for the report: "
            f"{len(shown.pairs)} alike, {len(shown.differences)} otherwise. "
            + f"Picks lost to an edit: {shown.lost}. " * bool(shown.lost)
            + standing(self.chart)
        )

    def _tick(self, key: str, ticked: bool) -> None:
        """The suggestions are ticked at first, so the examiner's choice starts from them."""
        self._pick([each for each in self._ticked if each != key] + [key] * ticked)

    def _pick(self, keys: Sequence[str]) -> None:
        self.set_picks(keys)
        self.picked.emit(tuple(keys))
