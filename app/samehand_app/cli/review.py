"""`samehand review`: send a case for blind review, merge the review, and sign it off."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from samehand.cases.case import Case
from samehand.cases.items import same_name
from samehand.cases.reviews import merged, opinion_pairs, review_copy, signed_off, standing_reviews
from samehand.cases.store import open_case, save_case
from samehand.errors import InputError, OccupiedError
from samehand_app.cli import options
from samehand_app.cli.output import check_place, say, table
from samehand_app.presentation.case_words import against
from samehand_app.presentation.observation_words import review_in_words

review = Typer(
    help="Export a case for blind review, merge the review, and sign it off.", no_args_is_help=True
)
CasePath = Annotated[Path, Argument(metavar="CASE", help="The first examiner's saved case.")]
CopyPath = Annotated[Path, Argument(metavar="COPY", help="The review copy.")]
Rows = list[int] | None


@review.command()
def export(
    path: CasePath,
    copy: CopyPath,
    reviewer: Annotated[str, Option(metavar="NAME", help="Who will review it.")] = "",
    overwrite: options.Overwrite = False,
) -> None:
    """Write a copy that holds the items, and no finding, opinion, observation, note or log."""
    check_place(copy, [path])
    save_case(review_copy(open_case(path), reviewer), copy, overwrite=overwrite)
    say(f"Wrote {copy}")


@review.command()
def merge(path: CasePath, copy: CopyPath) -> None:
    """Add the reviewer's opinions, observations and charts to the case, under their name."""
    case = merged(open_case(path), open_case(copy))
    _save(case, path)
    say(*_described(case))


@review.command()
def show(path: CasePath) -> None:
    """List each review's opinions beside the first examiner's."""
    say(*_described(open_case(path)))


@review.command()
def sign(
    path: CasePath,
    reviewer: Annotated[str, Option(metavar="NAME", help="The reviewer, who signs.")],
    agree: Annotated[Rows, Option(metavar="ROW", help="A row of `show`; may be repeated.")] = None,
    disagree: Annotated[Rows, Option(metavar="ROW", help="Likewise. It needs a comment.")] = None,
    comment: Annotated[str, Option(help="The reviewer's comment.")] = "",
) -> None:
    """Record the reviewer's agreement or disagreement with each opinion."""
    case = open_case(path)
    if case.hidden:
        raise InputError(f"{path}: hides its findings and opinions until its examiner has recorded theirs")
    own = next((each for each in standing_reviews(case) if same_name(each.reviewer, reviewer)), None)
    if own is None:
        raise InputError(f"{path}: holds no review by {reviewer}; merge it first")
    firsts = {row: first.id for row, (first, second) in enumerate(opinion_pairs(case, own), 1) if second}
    answers = dict.fromkeys(agree or (), True) | dict.fromkeys(disagree or (), False)
    if sorted([*(agree or ()), *(disagree or ())]) != list(firsts):
        rows = ", ".join(map(str, firsts)) or "none"
        raise InputError(f"Give --agree or --disagree once for each row that has both opinions: {rows}")
    case = signed_off(case, own.id, {firsts[row]: agrees for row, agrees in answers.items()}, comment)
    _save(case, path)
    say(review_in_words(case, case.reviews[-1]))


def _save(case: Case, path: Path) -> None:
    try:
        save_case(case, path)
    except OccupiedError:
        raise InputError(f"{path}: was saved from elsewhere meanwhile; run the command again") from None


def _described(case: Case) -> Iterator[str]:
    if not case.reviews:
        yield "The case holds no review."
    elif case.hidden:
        yield "The reviews stay hidden until the examiner at work has recorded an opinion on each question."
    for each in () if case.hidden else standing_reviews(case):
        rows = [
            (
                str(row),
                against(*first.names),
                f"{first.examiner}: {first.conclusion}",
                second.conclusion if second else "–",
            )
            for row, (first, second) in enumerate(opinion_pairs(case, each), 1)
        ]
        yield from table(("Row", "Question", "Opinion", each.reviewer), rows, right=[0])
        yield review_in_words(case, each)
