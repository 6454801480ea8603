"""The Page menu: the tools, and the corrections that need no pointer. It acts on the side last touched."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtWidgets import QMenu

from samehand.cases.items import UNEDITED, CasePage
from samehand.cases.parts import recognised_kinds
from samehand.ink.values import Edits, Reading
from samehand.measurement.values import KINDS, Kind
from samehand_app.window import dialogs
from samehand_app.window.controllers.corrections import Corrections
from samehand_app.window.controllers.parts import find_signatures
from samehand_app.window.controllers.results import Results
from samehand_app.window.dialogs.frame import FrameForm
from samehand_app.window.dialogs.line_kinds import LineKindsForm
from samehand_app.window.pages.panes import Panes
from samehand_app.window.pages.tools.boxes import BoxTool
from samehand_app.window.pages.tools.catalogue import PAGE_TOOLS, ToolKind
from samehand_app.window.widgets.actions import Actions

_TAKING_BACK = {
    "line_boxes": "Find the line boxes again",
    "exclusions": "Remove all exclusions",
    "region": "Use the whole page",
    "restored": "Set restored ink aside again",
    "colour": "Use ink of every colour",
}


def add_tools(actions: Actions, panes: Panes, menu: QMenu, kinds: Iterable[ToolKind]) -> None:
    for kind in kinds:
        use, chosen = partial(panes.use_tool, kind), partial(lambda kind: panes.tool is kind, kind)
        actions.add(
            menu,
            kind.title,
            use,
            kind.key,
            icon=kind.icon,
            when=lambda: panes.active.corrections.page,
            ticked=chosen,
        )


def add_page_menu(actions: Actions, panes: Panes, results: Results, menu: QMenu) -> None:
    add = partial(actions.add, menu)

    def active() -> Corrections:
        return panes.active.corrections

    def has_page() -> bool:
        return active().page is not None

    def on_boxes(step: Callable[[BoxTool], None]) -> None:
        if panes.box_tool:
            step(panes.box_tool)

    def set_frame() -> None:
        if drawn := active().drawn:
            dialogs.show(FrameForm(panes, active(), drawn.reading.page))

    def on_signatures() -> None:
        if item := active().item:
            find_signatures(results, item)

    def set_line_kinds() -> None:
        if (item := active().item) and (page := active().page):
            job = partial(recognised_kinds, item, page, results.reader)
            results.worker.submit("line kinds", job, partial(ask_line_kinds, page))

    def ask_line_kinds(page: CasePage, found: tuple[Reading, list[Kind]]) -> None:
        if page in results.state.case.pages:
            dialogs.show(LineKindsForm(panes, results.state, page.id, *found))

    def differs(field: str) -> bool:
        page = active().page
        return bool(page and getattr(page.edits, field) != getattr(UNEDITED, field))

    def take_back(field: str) -> None:
        active().edit_ink(_TAKING_BACK[field], **{field: getattr(Edits(), field)})

    def turn_leaf(by: int) -> None:
        panes.active.turn_leaf(by)

    add_tools(actions, panes, menu, PAGE_TOOLS)
    menu.addSeparator()
    add("&Split line box", partial(on_boxes, BoxTool.split), "S", when=lambda: panes.box_tool)
    add("&Merge line boxes", partial(on_boxes, BoxTool.merge), "M", when=lambda: panes.box_tool)
    add("&Delete line box", partial(on_boxes, BoxTool.delete), when=lambda: panes.box_tool)
    menu.addSeparator()
    add("Turn &left", lambda: active().turn_by(-90), "Ctrl+Shift+R", icon="turn-left", when=has_page)
    add("Turn &right", lambda: active().turn_by(90), "Ctrl+R", icon="turn-right", when=has_page)
    add("&Turn and resolution…", set_frame, "Ctrl+T", when=has_page)
    kinds = menu.addMenu("&Kind of writing")
    for kind_of_writing in (None, *KINDS):
        actions.add(
            kinds,
            kind_of_writing.capitalize() if kind_of_writing else "As recognised",
            partial(lambda chosen: active().set_kind(chosen), kind_of_writing),
            when=has_page,
            ticked=partial(lambda chosen: (item := active().item) and item.kind == chosen, kind_of_writing),
        )
    add("Kind of &each line…", set_line_kinds, when=has_page)
    add("&Find the signatures", on_signatures, "Ctrl+Shift+G", when=has_page)
    back = menu.addMenu("Take &back")
    for field, text in _TAKING_BACK.items():
        actions.add(back, text, partial(take_back, field), when=partial(differs, field))
    actions.add(
        back,
        "All corrections of this page",
        lambda: active().reset(),
        when=lambda: (page := active().page) and page.edits != UNEDITED,
    )
    menu.addSeparator()
    add("&Next page", partial(turn_leaf, 1), "Ctrl+PgDown", when=has_page)
    add("&Previous page", partial(turn_leaf, -1), "Ctrl+PgUp", when=has_page)
    panes.menu_wanted.connect(lambda at: menu.popup(at))
