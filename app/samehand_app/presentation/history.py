"""A case's edits and runs in words."""

from collections.abc import Iterator, Sequence

from samehand.cases.records import ROLES, PageRecord, Run, Settings
from samehand.ink.values import Edits, Polygon
from samehand_app.presentation.wording import counted


def page_name(page: PageRecord) -> str:
    return f"{page.file}, page {page.number}"


def edits_in_words(edits: Edits) -> list[str]:
    """Each correction. Positions are in the page's pixels, at 300 dpi from its top left."""
    words = []
    if edits.turn:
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
        boxes = ", ".join("({}, {}, {} × {})".format(*box) for box in edits.line_boxes)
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
    wipes = [
        f"{role} side not wiped"
        if wipe.characters is None
        else f"{role} side wiped to {counted(wipe.characters, 'character')} with seed {wipe.seed}"
        for role, wipe in zip(ROLES, map(settings.wipe, ROLES), strict=True)
    ]
    decisions = f"“same” from a ratio of {limits.same:,.4g} and “different” up to {limits.different:.3g}"
    return [f"method {settings.method}", *wipes, rule, decisions]


def changes_in_words(runs: Sequence[Run]) -> Iterator[str]:
    """For the first run all that it was given, and for each later one what was different."""
    for before, run in zip([None, *runs], runs, strict=False):
        then = _terms(before) if before else []
        lines = [*_page_changes(before.pages if before else (), run.pages)]
        if terms := [term for term in _terms(run) if term not in then]:
            joined = "; ".join(terms)
            lines.append(joined[0].upper() + joined[1:])
        yield "\n".join(lines) or "As before"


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
        old, new = edits_in_words(then.edits) if then else [], edits_in_words(page.edits)
        changes = [each for each in new if each not in old] + [
            f"undone: {each}" for each in old if each not in new
        ]
        if then is None or then.edits != page.edits:
            words = changes or (["a region redrawn"] if then else [])
            yield f"{page.role.title()}: " + "; ".join([page_name(page), *words])
    yield from (f"No longer {page.role}: {page_name(page)}" for page in earlier.values())


def _extent(polygon: Polygon) -> str:
    if not polygon:
        return "an empty region"
    xs, ys = zip(*polygon, strict=True)
    return f"({min(xs):.0f}, {min(ys):.0f}, {max(xs) - min(xs):.0f} × {max(ys) - min(ys):.0f})"
