"""`samehand replay`: does a case still give what it recorded?"""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from samehand.cases import replay as replaying
from samehand.cases.case import Case
from samehand.cases.log import head
from samehand.cases.store import open_case
from samehand_app.cli import options
from samehand_app.cli.output import progress_bar, say, say_json, table
from samehand_app.presentation import wording
from samehand_app.presentation.history import run_name

DISAGREES = 1


def replay(
    path: Annotated[Path, Argument(metavar="CASE", help="A saved case. It is not changed.")],
    json: options.Json = False,
    last: Annotated[bool, Option("--last", help="Replay the last run only.")] = False,
) -> None:
    """Compute a case's runs again and say whether they agree. Exits with 1 if one does not."""
    case = open_case(path)
    with progress_bar() as progress:
        replays = list(replaying.replay(case, progress, last))
    agrees = all(each.agrees is not False for each in replays)
    if json:
        runs = [{"run": each.run, "agrees": each.agrees} if case.hidden else each for each in replays]
        say_json({"agrees": agrees, "log_sha256": head(case.log), "runs": runs})
    elif replays:
        say(*_described(case, replays))
    else:
        say(f"{path}: its hashes hold, and it has no run to replay")
    if not agrees:
        raise Exit(DISAGREES)


def _described(case: Case, replays: list[replaying.Replay]) -> Iterator[str]:
    rows = [
        (
            str(each.run),
            f"{case.runs[each.run - 1].time:%Y-%m-%d %H:%M} UTC",
            run_name(case.runs[each.run - 1]),
            each.stored.method,
            "hidden" if case.hidden else wording.decision_of(each.stored, each.stored.kind),
            "hidden" if case.hidden else wording.ratio_of(each.stored),
            {True: "agrees", False: "DIFFERS", None: "erased"}[each.agrees],
        )
        for each in replays
    ]
    header, *lines = table(
        ("Run", "Made", "Comparison", "Method", "Decision", "Ratio", "Replay"), rows, right=[0, 5]
    )
    yield header
    for line, each in zip(lines, replays, strict=True):
        yield line
        if not case.hidden:
            yield from (f"     - {difference}" for difference in each.differences)
    yield ""
    yield from (f"Note: {change}" for change in dict.fromkeys(c for each in replays for c in each.changes))
    yield f"SHA-256 of the log's last line: {head(case.log)}"
    checked = [each.agrees for each in replays if each.agrees is not None]
    if unchecked := len(replays) - len(checked):
        yield f"{wording.counted(unchecked, 'run')} cannot be checked, because of an erased scan."
    if checked:
        verdict, runs = "agrees" if all(checked) else "does not agree", wording.counted(len(checked), "run")
        yield f"The replay {verdict}: {sum(checked)} of {runs} came out as recorded."
