"""The panel under the pages that shows what a finding rests on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QStackedLayout, QTabWidget, QVBoxLayout, QWidget

from samehand.cases.case import Case
from samehand.cases.examine import Examination
from samehand.cases.records import Role
from samehand.evidence.explain.pictures import AGAINST, FOR, map_picture
from samehand.evidence.explain.values import Counterpart, Explanation, LineEvidence, Pair
from samehand.ink.values import Box, Ink
from samehand.progress import Progress
from samehand_app.presentation.colours import ON_PAPER
from samehand_app.window.controllers.worker import Worker
from samehand_app.window.pages.overlays import Outlines, Overlay, Stretched
from samehand_app.window.pages.picture import picture_of
from samehand_app.window.panels.evidence.chart import ChartView
from samehand_app.window.panels.evidence.lines import LinesView
from samehand_app.window.panels.evidence.superimposed import Superimposed, SuperimposedView, pictured
from samehand_app.window.panels.evidence.traits import TraitsView
from samehand_app.window.widgets import theme

TOPIC, MAP_TOPIC = "evidence", "evidence map"
MAP, CHOSEN, SECOND_HAND = "map", "chosen form", "second hand"
"""The names of the panel's overlays."""
_MAP_REDUCTION, _MAPS_KEPT = 2, 3
"""Even so a map takes 12 MB, so those of a long document are drawn as its pages are looked at."""
_NOTHING = "The evidence is shown here once there is a finding to explain."


@dataclass(frozen=True, eq=False)
class _Explained:
    examination: Examination
    explanation: Explanation
    questioned: list[Ink]
    known: list[Ink]
    superimposed: Superimposed | None


class EvidencePanel(QWidget):
    picked = Signal(tuple)
    overlay_changed = Signal(object, str, object)
    """A page's id, the overlay's name, and the `Overlay` or None."""
    look_at = Signal(object, object)
    """A page's id and a `Box` on it."""

    def __init__(self, worker: Worker) -> None:
        super().__init__()
        self._worker = worker
        self._examination: Examination | None = None
        self._explained: _Explained | None = None
        self._overlays: list[tuple[int, str]] = []
        self._page: int | None = None
        self._offered: list[QWidget] = []
        self.chart, self.traits, self.lines = ChartView(), TraitsView(), LinesView()
        self.superimposed = SuperimposedView()
        self.map_switch = QCheckBox("Map on the page:")
        self.map_switch.setChecked(True)
        self.map_switch.setToolTip("The stronger the colour, the more of the score that ink accounts for")
        self.tabs = QTabWidget()
        self.tabs.addTab(self.superimposed, "")
        self.tabs.addTab(self.chart, "Comparison chart")
        self.tabs.addTab(self.traits, "Traits")
        self.tabs.addTab(self.lines, "Line by line")
        self.tabs.setCornerWidget(self._legend())
        self.notice = theme.label(style="notice")
        self.message = theme.label(_NOTHING, "muted")
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        content = QWidget()
        column = QVBoxLayout(content)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.tabs, 1)
        column.addWidget(self.notice)
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self.message)
        self._stack.addWidget(content)
        self.chart.picked.connect(self.picked)
        self.chart.chosen.connect(self._show_pair)
        self.superimposed.chosen.connect(self._show_counterpart)
        self.lines.chosen.connect(self._show_line)
        self.map_switch.toggled.connect(self._draw_map)

    @property
    def explanation(self) -> Explanation | None:
        return self._explained.explanation if self._explained else None

    def set_examination(self, case: Case, examination: Examination | None) -> None:
        """Explain a finding; nothing is shown of one that is stale (None) or hidden."""
        if examination:
            self.set_picks(case.picks.get(examination.comparison.question))
        if not examination or not examination.finding or case.hides(examination.comparison.question):
            examination = None
        if examination is not self._examination:
            self._examination, self._explained = examination, None
            self._refresh()

    def set_picks(self, picks: Sequence[str] | None) -> None:
        self.chart.set_picks(picks)

    def set_page(self, page_id: int | None) -> None:
        """Which questioned page is in view, and so needs its map."""
        self._page = page_id
        self._draw_map()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._refresh()

    def _legend(self) -> QWidget:
        legend = QWidget()
        row = QHBoxLayout(legend)
        row.setContentsMargins(0, 0, 8, 2)
        row.addWidget(self.map_switch)
        for text, colour in (("for this writer", FOR), ("against", AGAINST)):
            row.addWidget(theme.swatch(f"rgb{colour}"))
            row.addWidget(theme.label(text, wrap=False))
        return legend

    def _refresh(self) -> None:
        self._worker.cancel(TOPIC, MAP_TOPIC)
        self._remove(MAP, CHOSEN, SECOND_HAND)
        if self._explained and self.isVisible():
            self._mark_pages(self._explained)
        elif not self._explained:
            self.message.setText("Looking for the evidence…" if self._examination else _NOTHING)
            self._stack.setCurrentIndex(0)
            if self._examination and self.isVisible():
                job = partial(_explain, self._examination)
                self._worker.submit(TOPIC, job, self._show, self.message.setText, background=True)

    def _show(self, explained: _Explained) -> None:
        self._explained = explained
        explanation = explained.explanation
        self.chart.set_chart(explanation.chart, explained.questioned, explained.known)
        if explanation.traits:
            self.traits.set_traits(explanation.traits)
        self.lines.set_lines(explanation.lines)
        if explained.superimposed:
            self.superimposed.set_shown(explained.superimposed)
        self._offer_tabs(explained)
        self.notice.setText(" ".join(explanation.notes))
        self.notice.setVisible(bool(explanation.notes))
        self._stack.setCurrentIndex(1)
        self._mark_pages(explained)

    def _offer_tabs(self, explained: _Explained) -> None:
        """The tab in view stays while the same ones apply."""
        explanation, laid = explained.explanation, explained.superimposed
        applying: dict[QWidget, object] = {
            self.superimposed: laid,
            self.chart: explanation.regions,
            self.lines: not laid or len(explanation.lines) > 1,
            self.traits: explanation.traits,
        }
        offered = [part for part, applies in applying.items() if applies]
        self.tabs.setTabText(0, "Copy or tracing" if laid and laid.found.copy else "Specimens")
        self.tabs.cornerWidget().setVisible(bool(explanation.regions))
        if offered != self._offered:
            self._offered = offered
            for part in applying:
                self.tabs.setTabVisible(self.tabs.indexOf(part), part in offered)
            self.tabs.setCurrentWidget(offered[0])

    def _mark_pages(self, explained: _Explained) -> None:
        for sample, page_id in enumerate(self._ids("questioned")):
            boxes = [
                line.box for line in explained.explanation.lines if line.sample == sample and line.second_hand
            ]
            if boxes:
                self._set(page_id, SECOND_HAND, Outlines(boxes, ON_PAPER.different, 2, dashed=True))
        self._draw_map()

    def _draw_map(self) -> None:
        if not self._explained or not self.isVisible() or not self.map_switch.isChecked():
            self._worker.cancel(MAP_TOPIC)
            self._remove(MAP)
            return
        ids = self._ids("questioned")
        sample = ids.index(self._page) if self._page in ids else 0
        if self._explained.explanation.regions and (ids[sample], MAP) not in self._overlays:
            job = partial(_map, self._explained, sample)
            self._worker.submit(MAP_TOPIC, job, partial(self._show_map, ids[sample]), background=True)

    def _show_map(self, page_id: int, overlay: Overlay) -> None:
        if sum(name == MAP for _, name in self._overlays) >= _MAPS_KEPT:
            self._remove(MAP)
        self._set(page_id, MAP, overlay)

    def _show_pair(self, pair: Pair) -> None:
        self._remove(CHOSEN)
        self._point_at("questioned", pair.questioned.sample, pair.questioned.box)
        self._point_at("known", pair.known.sample, pair.known.box)

    def _show_counterpart(self, counterpart: Counterpart) -> None:
        self._remove(CHOSEN)
        if shown := self.superimposed.shown:
            self._point_at("questioned", shown.found.questioned.sample, shown.found.questioned.box)
        self._point_at("known", counterpart.form.sample, counterpart.form.box)

    def _show_line(self, line: LineEvidence) -> None:
        self._remove(CHOSEN)
        self._point_at("questioned", line.sample, line.box)

    def _point_at(self, role: Role, sample: int, box: Box) -> None:
        if self._explained:
            page_id = self._ids(role)[sample]
            self._set(page_id, CHOSEN, Outlines([box.padded(6)], getattr(ON_PAPER, role), 2.5, 0.06))
            self.look_at.emit(page_id, box)

    def _ids(self, role: Role) -> list[int]:
        return (
            [page.id for page in self._examination.comparison.side(role).pages] if self._examination else []
        )

    def _set(self, page_id: int, name: str, overlay: Overlay) -> None:
        self._overlays.append((page_id, name))
        self.overlay_changed.emit(page_id, name, overlay)

    def _remove(self, *names: str) -> None:
        for page_id, name in [each for each in self._overlays if each[1] in names]:
            self._overlays.remove((page_id, name))
            self.overlay_changed.emit(page_id, name, None)


def _explain(examination: Examination, progress: Progress) -> _Explained:
    sides = examination.inks("questioned", progress), examination.inks("known", progress)
    explanation = examination.explanation(progress)
    found = explanation.superimposition
    laid = pictured(found, examination.comparison, *sides, progress) if found else None
    return _Explained(examination, explanation, *sides, laid)


def _map(explained: _Explained, sample: int, progress: Progress) -> Overlay:
    inks = explained.questioned
    wash = map_picture(inks, explained.explanation.regions, sample, _MAP_REDUCTION)
    height, width = (side * _MAP_REDUCTION for side in wash.shape[:2])
    progress("Drawing the map", 1, 2)
    return Stretched(picture_of(wash), Box(0, 0, width, height))
