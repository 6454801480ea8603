"""A finding, to be read from the top down."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLabel, QVBoxLayout, QWidget

from samehand.evidence.finding import Finding, Reliability, Threshold
from samehand.evidence.reasons import KIND_NAMES
from samehand_app.presentation import wording
from samehand_app.presentation.case_words import against
from samehand_app.window.panels.curve import CurvePlot
from samehand_app.window.panels.gauge import GaugePlot
from samehand_app.window.widgets import theme
from samehand_app.window.widgets.layouts import column

_FIGURES = ("Likelihood ratio", "Distance", "Threshold")


class FindingView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.finding: Finding | None = None
        self.names = theme.label(style="muted")
        self.headline, self.statement = theme.label(style="title"), theme.label()
        self.reasons, self.notes, self.propositions = (
            theme.label(style="notice"),
            theme.label(),
            theme.label(),
        )
        self.figures = [theme.label(style="figure", wrap=False) for _ in _FIGURES]
        self.gauge, self.curve, self.reliability = GaugePlot(), CurvePlot(), _ReliabilityTable()
        self.gauge.setFixedHeight(132)
        self.curve.setFixedHeight(140)
        self._key = theme.label(style="muted")
        self._evidence = column(self._figure_row(), self.gauge, self._key)
        self.curve_heading = theme.label(style="heading")
        self._curve = column(self.curve_heading, self.curve)
        self.thresholds = theme.label()
        self._thresholds = column(
            theme.label("Thresholds, with the errors of a plain yes or no", "heading"), self.thresholds
        )
        self._propositions = column(theme.label("Propositions", "heading"), self.propositions)
        self._notes = column(theme.label("Keep in mind", "heading"), self.notes)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(12)
        for part in (
            column(self.names, self.headline, self.statement, self.reasons),
            self._evidence,
            self.reliability,
            self._curve,
            self._propositions,
            self._notes,
            self._thresholds,
        ):
            layout.addWidget(part)
        layout.addStretch()
        for text in self.findChildren(QLabel):
            text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        theme.on_change(self._colour_headline)

    def set_finding(self, finding: Finding) -> None:
        if finding is self.finding:
            return
        self.finding = finding
        theme.announce(self, finding.statement)
        names = against(
            finding.questioned.name or "The questioned writing", finding.known.name or "the known"
        )
        self.names.setText(f"{names}, judged as {KIND_NAMES[finding.kind]}")
        answered = finding.log10_lr is not None
        self.headline.setText(wording.headline(finding))
        self._colour_headline()
        self.statement.setText(_under_headline(finding))
        self.reasons.setText("\n\n".join(finding.reasons))
        self.reasons.setVisible(bool(finding.reasons))
        values = (
            wording.ratio_of(finding),
            wording.figure(finding.distance),
            wording.figure(finding.threshold),
        )
        for shown, value in zip(self.figures, values, strict=True):
            shown.setText(value if answered else "")
        self._evidence.setVisible(answered)
        self.gauge.set_finding(finding)
        self._key.setText(f"{wording.threshold_name(finding)} is dashed. Grey is inconclusive.")
        self.reliability.setVisible(answered and finding.reliability is not None)
        if finding.reliability:
            self.reliability.set_rates(finding, finding.reliability)
        self.curve.set_finding(finding)
        called = wording.terms_for(finding.kind)
        self.curve_heading.setText(f"Equal error rate by {called.amount}")
        self._curve.setVisible(answered and bool(finding.curve))
        self.propositions.setText("\n".join(f"{n}. {text}" for n, text in enumerate(finding.propositions, 1)))
        self._propositions.setVisible(not finding.copy)
        self.notes.setText("\n\n".join(finding.notes))
        self._notes.setVisible(bool(finding.notes))
        self.thresholds.setText(
            "\n".join(_described(each, called) for each in finding.thresholds if answered)
        )
        self._thresholds.setVisible(bool(self.thresholds.text()))

    def _figure_row(self) -> QWidget:
        holder = QWidget()
        row = QHBoxLayout(holder)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(14)
        for name, value in zip(_FIGURES, self.figures, strict=True):
            row.addWidget(column(theme.label(name, "muted", wrap=False), value, spacing=0))
        return holder

    def _colour_headline(self) -> None:
        colours, decision = theme.colours(), self.finding.decision if self.finding else ""
        colour = {"same": colours.same, "different": colours.different}.get(decision, colours.text)
        style = f"QLabel:enabled {{ color: {colour}; }}"
        if style != self.headline.styleSheet():
            self.headline.setStyleSheet(style)


def _under_headline(finding: Finding) -> str:
    """The statement, less what the headline has said."""
    if finding.decision in ("same", "different") and finding.strength:
        cause = "It may be imitated, or disguised by the writer. " * (
            wording.decision_of(finding, finding.kind) == wording.POOR_MATCH
        )
        return f"{cause}Strength of the support: {finding.strength}"
    return wording.capitalised(finding.statement.removeprefix(wording.headline(finding)).lstrip(".,: "))


def _described(threshold: Threshold, called: wording.Terms) -> str:
    text = f"{threshold.title}: {wording.figure(threshold.distance)}"
    if threshold.false_same is None or threshold.false_different is None:
        return text
    rates = wording.percent(threshold.false_same), wording.percent(threshold.false_different)
    return f"{text}\n    false “same” {rates[0]}, {called.false_different} {rates[1]}"


class _ReliabilityTable(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.heading, self.population = theme.label(style="heading"), theme.label(style="muted")
        self.rows = [
            [theme.label(style=style, wrap=False) for style in ("body", "body", "muted")] for _ in range(3)
        ]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        grid.addWidget(self.heading, 0, 0, 1, 3)
        for index, (name, rate, interval) in enumerate(self.rows, 1):
            grid.addWidget(name, index, 0)
            grid.addWidget(rate, index, 1, Qt.AlignmentFlag.AlignRight)
            grid.addWidget(interval, index, 2, Qt.AlignmentFlag.AlignRight)
        grid.addWidget(self.population, 4, 0, 1, 3)

    def set_rates(self, finding: Finding, reliability: Reliability) -> None:
        self.heading.setText(f"Reliability with {wording.amounts_in_words(finding)}")
        for row, (name, rate) in zip(self.rows, wording.rates(reliability, finding.kind), strict=True):
            for cell, text in zip(
                row, (name, wording.percent(rate.rate), wording.interval(rate)), strict=True
            ):
                cell.setText(text)
        self.population.setText(
            f"Rates with 95% intervals, measured on {wording.counted(reliability.writers, 'writer')}: "
            f"{reliability.population}. They are not the probability that this finding is wrong, "
            "and casework may be harder."
        )
