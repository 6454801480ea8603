"""Who is at work. A case that comes from a file names whoever worked on it last, who may be someone else."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from samehand.cases.items import same_name
from samehand_app.window import dialogs, settings
from samehand_app.window.controllers.state import CaseState


def likely_examiner(state: CaseState) -> str:
    """The one who is known to be at work, or else whoever last gave their name on this computer."""
    name = state.case.details.examiner if state.knows_examiner else settings.text("examiner")
    copy = state.case.review_copy
    return "" if copy and same_name(name, copy.first_examiner) else name


def with_examiner(parent: QWidget, state: CaseState, then: Callable[[], object] | None = None) -> None:
    def named(name: str) -> None:
        copy = state.case.review_copy
        if copy and same_name(name, copy.first_examiner):
            state.refused.emit(f"This is a copy for a second examiner, who cannot be {name}")
            return
        settings.settings().setValue("examiner", name)
        state.name_examiner(name)
        if then:
            then()

    question = "Your name. What you add to the case is recorded under it."
    dialogs.ask_text(parent, "Who is at work?", question, likely_examiner(state), named)
