"""The comparison chart: matching forms beside those with no match, and what the report will hold."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from samehand.evidence.explain.exhibit import exhibit, strongest_differences
from samehand.evidence.explain.values import Chart
from samehand.ink.values import Ink
from samehand_app.window.panels.evidence.pairs import PairList
from samehand_app.window.widgets import theme


class ChartView(QWidget):
    chosen = Signal(object)
    picked = Signal(tuple)

    def __init__(self) -> None:
        super().__init__()
        self.chart = Chart((), (), 0)
        self._picks: tuple[str, ...] = ()
        self.matches, self.differences = PairList("Matching forms"), PairList("Forms with no match")
        self._headings = theme.label(style="heading", wrap=False), theme.label(style="heading", wrap=False)
        self.summary = theme.label(style="muted")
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
        layout.addWidget(self.summary, 2, 0, 1, 2)
        self.matches.chosen.connect(self.differences.clearSelection)
        self.differences.chosen.connect(self.matches.clearSelection)

    def set_chart(self, chart: Chart, questioned: Sequence[Ink], known: Sequence[Ink]) -> None:
        self.chart = chart
        self.matches.pairs.set_pairs(chart.pairs, chart.writers, questioned, known)
        self.differences.pairs.set_pairs(chart.differences, chart.writers, questioned, known)
        self._headings[0].setText(f"With a match, rarest first ({len(chart.pairs)})")
        self._headings[1].setText(f"With no match, strongest first ({len(chart.differences)})")
        self.set_picks(self._picks)

    def set_picks(self, picks: Sequence[str]) -> None:
        self._picks = tuple(picks)
        shown = exhibit(self.chart, picks)
        keys = {pair.key for pair in shown.pairs + shown.differences}
        self.matches.pairs.set_in_report(keys)
        fixed = {pair.key for pair in strongest_differences(self.chart, len(shown.pairs))}
        self.differences.pairs.set_in_report(keys, fixed)
        self.summary.setText(
            f"Questioned on the left, known on the right. Ticked for the report: {len(shown.pairs)} "
            f"{'of your choice' if shown.picked else 'rarest'}, and {len(shown.differences)} with no match."
            + (f" Picks lost to an edit: {shown.lost}." if shown.lost else "")
        )

    def _tick(self, key: str, ticked: bool) -> None:
        """The rarest pairs are ticked at first, so the examiner's choice starts from them."""
        shown = exhibit(self.chart, self._picks)
        keys = [
            *(pair.key for pair in shown.pairs),
            *(p.key for p in shown.differences if p.key in self._picks),
            key,
        ]
        self.set_picks([each for each in dict.fromkeys(keys) if ticked or each != key])
        self.picked.emit(self._picks)
