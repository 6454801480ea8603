"""Making items of an item's signatures."""

from collections.abc import Sequence
from functools import partial

from samehand.cases.items import CaseItem, CasePage
from samehand.cases.parts import signature_pages, with_signatures
from samehand.evidence.signatures import signatures_in
from samehand_app.presentation.wording import counted
from samehand_app.window.controllers.results import Results

FIND_SIGNATURES = "Find the signatures"


def find_signatures(results: Results, item: CaseItem) -> None:
    """The worker searches, and one step then adds them all."""
    state = results.state

    def add(pages: Sequence[CasePage]) -> None:
        if not any(each.id == item.id and each.pages == item.pages for each in state.case.items):
            state.told.emit(f"“{item.label}” has changed meanwhile, so its signatures were not made items.")
            return
        state.change(FIND_SIGNATURES, with_signatures(state.case, item.id, pages))
        state.told.emit(f"Found {counted(len(pages), 'signature')} in “{item.label}”. Each is now an item.")

    others = (results.measured_item(each.id) for each in state.case.items if each.id != item.id)
    models = [signature for other in others if other for signature in signatures_in(other)]
    job = partial(signature_pages, item, results.reader, models)
    results.worker.submit(f"signatures of {item.id}", job, add)
