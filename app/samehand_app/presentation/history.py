"""A case's edits and runs in words."""

from collections.abc import Iterator, Sequence

from samehand.cases.entries import Erasure, Merge, Overview, PageRecord, Reliance, Run
from samehand.cases.records import ROLES, Question, RunSettings, Settings
from samehand.ink.anchoring import AnchoredEdits
from samehand.ink.values import Box, Edits, Polygon
from samehand_app.presentation.case_words import against
from samehand_app.presentation.wording import counted


def page_name(page: PageRecord) -> str:
    return f"{page.label}: " * bool(page.label) + f"{page.file}, page {page.number}"


def run_name(run: Run) -> str:
    """What was compared. Format 1 had no labels, so its runs go by their files."""
    sides = run.finding.questioned, run.finding.known
    files = (", ".join(dict.fromkeys(page.file for page in run.pages if page.role == role)) for role in ROLES)
    return against(*(side.name or names for side, names in zip(sides, files, strict=True)))


def event_in_words(entry: Overview | Reliance | Erasure | Merge) -> str:
    if isinstance(entry, Overview):
        return f"The matrix was shown, with {counted(len(entry.cells), 'new or changed comparison')}"
    if isinstance(entry, Merge):
        return f"A review by {entry.reviewer} was merged"
    if isinstance(entry, Reliance):
        return "A run was marked as relied on" if entry.run else "A run is no longer relied on"
    return f"Erased {entry.file} (SHA-256 {entry.sha256}): {entry.reason}"


def edits_in_words(edits: Edits | AnchoredEdits) -> list[str]:
    """Each correction. Positions count pixels from the top left: the page's at 300 dpi, or the scan's own."""
    words = []
    if isinstance(edits, AnchoredEdits):
        words += [] if edits.rotation is None else [f"scan turned {edits.rotation:.4g}° clockwise"]
    elif edits.turn:
        words.append(f"turned {abs(edits.turn):g}° {'clockwise' if edits.turn > 0 else 'anticlockwise'}")
    if edits.dpi is not None:
        words.append(f"resolution set to {edits.dpi:g} dpi")
    if edits.colour is not None:
        words.append("only ink of the colour RGB {}, {}, {}".format(*edits.colour))
    words += [f"ink restored in {_extent(region)}" for region in edits.restored]
    if edits.region is not None:
        words.append(f"only the region in {_extent(edits.region)}")
    words += [f"exclusion in {_extent(region)}" for region in edits.exclusions]
    if edits.line_boxes is not None:
        boxes = ", ".join(_extent(box) for box in edits.line_boxes)
        words.append(f"line boxes set to {boxes or 'none'}")
    if edits.characters is not None:
        words.append(f"true count typed as {counted(edits.characters, 'character')}")
    return words


def settings_in_words(settings: Settings) -> list[str]:
    limits = settings.limits
    rule = {
        "own": "the writer's own threshold",
        "parzen": f"the Parzen threshold at a balance of {limits.balance:g}",
        "two-sample": "the threshold from two known samples",
    }[limits.threshold]
    decisions = (
        f"“same” from a ratio of {limits.same:,.4g} ({limits.for_kind('signature').same:,.4g} for a "
        f"signature) and “different” up to {limits.different:.3g}"
    )
    return [f"method {settings.method}", rule, decisions]


def wipes_in_words(settings: RunSettings) -> list[str]:
    return [
        f"{role} side wiped to {counted(wipe.characters, 'character')} with seed {wipe.seed}"
        for role in ROLES
        if (wipe := settings.wipe(role)).characters
    ]


def changes_in_words(runs: Sequence[Run]) -> Iterator[str]:
    """What each run was given anew: pages since its question's last run, and settings since the last run."""
    last: dict[Question, Run] = {}
    for previous, run in zip([None, *runs], runs, strict=False):
        before, last[run.question] = last.get(run.question), run
        if before and is_format1(before) != is_format1(run):
            before = None  # Their edits are in different pixels, and cannot be compared.
        then, wipes = _terms(previous) if previous else [], wipes_in_words(run.settings)
        lines = [*_page_changes(before.pages if before else (), run.pages)]
        unwiped = before and len(wipes_in_words(before.settings)) > len(wipes)
        terms = [
            *wipes,
            *["a wipe undone"] * bool(unwiped),
            *(term for term in _terms(run) if term not in then),
        ]
        if joined := "; ".join(terms):
            lines.append(joined[0].upper() + joined[1:])
        yield "\n".join(lines) or "As before"


def is_format1(run: Run) -> bool:
    return any(page.format1_edits is not None for page in run.pages)


def _terms(run: Run) -> list[str]:
    return [
        *settings_in_words(run.settings),
        f"calibration {run.calibration.name} ({run.calibration.sha256[:12]}…)",
        *(f"{name} version {run.versions.get(name)}" for name in ("samehand", "ink", "method")),
        "finding hidden" if run.hidden else "finding shown",
    ]


def _page_changes(before: Sequence[PageRecord], after: Sequence[PageRecord]) -> Iterator[str]:
    earlier = {(page.id, page.role): page for page in before}
    for page in after:
        then = earlier.pop((page.id, page.role), None)
        old, new = _given(then) if then else [], _given(page)
        changes = [each for each in new if each not in old] + [
            f"undone: {each}" for each in old if each not in new
        ]
        if then is None or changes or (then.edits, then.format1_edits) != (page.edits, page.format1_edits):
            words = changes or (["edits redrawn"] if then else [])
            yield f"{page.role.title()}: " + "; ".join([page_name(page), *words])
    yield from (f"No longer {page.role}: {page_name(page)}" for page in earlier.values())


def _given(page: PageRecord) -> list[str]:
    return edits_in_words(page.format1_edits or page.edits) + [f"kind set to {page.kind}"] * bool(page.kind)


def _extent(polygon: Polygon | Box) -> str:
    if isinstance(polygon, Box):
        return "({}, {}, {} × {})".format(*polygon)
    if not polygon:
        return "an empty region"
    xs, ys = zip(*polygon, strict=True)
    return f"({min(xs):.0f}, {min(ys):.0f}, {max(xs) - min(xs):.0f} × {max(ys) - min(ys):.0f})"
