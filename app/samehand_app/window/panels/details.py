"""The drawer under the pages: the evidence, all methods, the log, the matrix and the writer's samples."""

from PySide6.QtWidgets import QStackedWidget

from samehand_app.window.controllers.method_choice import MethodChoice
from samehand_app.window.controllers.results import Results
from samehand_app.window.pages.panes import Panes
from samehand_app.window.panels.evidence.panel import EvidencePanel
from samehand_app.window.panels.kind_tags import KindTagger
from samehand_app.window.panels.matrix import MatrixPanel
from samehand_app.window.panels.methods import MethodsTable
from samehand_app.window.panels.runs import RunLog
from samehand_app.window.panels.samples import SamplesPanel


class DetailsDrawer(QStackedWidget):
    def __init__(self, results: Results, method_choice: MethodChoice, panes: Panes) -> None:
        super().__init__()
        self._results, self._state = results, results.state
        self._page: int | None = None
        self.evidence = EvidencePanel(results.worker)
        self.methods = MethodsTable(results, method_choice)
        self.runs = RunLog(results.state, results.worker)
        self.matrix, self.samples = MatrixPanel(results), SamplesPanel(results)
        for part in (self.evidence, self.methods, self.runs, self.matrix, self.samples):
            self.addWidget(part)
        KindTagger(results, panes)
        self.evidence.overlay_changed.connect(panes.set_overlay)
        self.evidence.look_at.connect(panes.look_at)
        self.evidence.picked.connect(self._pick)
        results.changed.connect(self._refresh)

    def _pick(self, picks: tuple[str, ...]) -> None:
        self._state.change(
            "Pick pairs for the report", self._state.case.with_picks(picks, self._state.question)
        )

    def _refresh(self) -> None:
        self.evidence.set_examination(self._state.case, self._results.current)
        page = self._state.shown("questioned")
        if (page_id := page.id if page else None) != self._page:
            self._page = page_id
            self.evidence.set_page(page_id)
