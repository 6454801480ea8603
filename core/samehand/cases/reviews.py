"""Blind review: the copy for a second examiner, the merge of their work, and their sign-off."""

from collections.abc import Mapping
from dataclasses import replace

from msgspec import structs

from samehand.cases.bench_records import Concurrence, Review, ReviewCopy, SignOff
from samehand.cases.case import Case
from samehand.cases.entries import Erasure, Merge
from samehand.cases.items import one_line, same_name, unused_name
from samehand.cases.log import head, with_entry
from samehand.cases.opinions import changes_since, standing
from samehand.cases.records import Details, Id, Opinion, Wipe, new_id, now
from samehand.errors import InputError

_ORIGIN = "The way in which this writer came into the case weakens a finding."


def review_copy(case: Case, reviewer: str = "") -> Case:
    """The items with their corrections, the method and the limits, and nothing that anybody made of them.

    Its findings stay hidden until the reviewer has recorded an opinion.
    """
    first = one_line(case.details.examiner)
    if case.review_copy:
        raise InputError("This is a review copy already")
    if not case.comparable:
        raise InputError("A review needs a questioned item, and a writer or another item to compare it with")
    if first and same_name(reviewer, first):
        raise InputError(f"The reviewer must be another person than {first}")
    return Case(
        id=case.id,
        items=case.items,
        writers=tuple(structs.replace(each, origin=each.origin and _ORIGIN) for each in case.writers),
        settings=case.settings,
        calibration=case.calibration,
        details=Details(title=case.details.title, request=case.details.request, examiner=one_line(reviewer)),
        blind=True,
        review_copy=ReviewCopy(id=new_id(), time=now(), first_examiner=first),
    )


def merged(case: Case, copy: Case) -> Case:
    """The case with the reviewer's opinions, observations and charts, and the review as its last.

    None of the case's own work or findings changes: an item that the reviewer added comes switched out.
    """
    if copy.review_copy is None or case.review_copy:
        raise InputError("Open the first examiner's case, and merge the review copy into that")
    if copy.id != case.id:
        raise InputError("This is the review copy of another case")
    names = list(dict.fromkeys(opinion.examiner for opinion in copy.opinions))
    if len(names) != 1:
        problem = f"opinions by {' and '.join(names)}; each needs a copy" if names else "no opinion yet"
        raise InputError(f"The review copy holds {problem}")
    reviewer, held = names[0], {opinion.id for opinion in case.opinions}
    reviewed = {each for review in case.reviews for each in review.opinions}
    if any(same_name(reviewer, each.examiner) for each in case.opinions if each.id not in reviewed):
        raise InputError(f"{reviewer} has examined this case, and so cannot review it")
    result = _with_work(_with_items_added(case, copy), copy)
    opinions = tuple(opinion for opinion in copy.opinions if opinion.id not in held)
    notes = [review.notes for review in case.reviews if review.copy == copy.review_copy.id]
    if not opinions and result == case and copy.details.notes in notes:
        raise InputError("This review has been merged already")
    review = Review(
        id=new_id(),
        copy=copy.review_copy.id,
        reviewer=reviewer,
        merged=now(),
        opinions=tuple(opinion.id for opinion in copy.opinions),
        notes=copy.details.notes,
        log=head(copy.log),
    )
    result = replace(result, opinions=(*case.opinions, *opinions), reviews=(*case.reviews, review))
    return with_entry(result, Merge(time=review.merged, reviewer=reviewer, copy=review.copy, log=review.log))


def undone_merges(case: Case) -> list[Merge]:
    """The last merge of each review copy that the case no longer holds as it was merged."""
    last = {line.entry.copy: line.entry for line in case.log if isinstance(line.entry, Merge)}
    held = {(review.copy, review.merged, review.log) for review in case.reviews}
    return [each for each in last.values() if (each.copy, each.time, each.log) not in held]


def standing_reviews(case: Case) -> list[Review]:
    """Each reviewer's last review."""
    return list({review.reviewer: review for review in case.reviews}.values())


def opinion_pairs(case: Case, review: Review) -> list[tuple[Opinion, Opinion | None]]:
    """Each standing opinion of an examiner who is no reviewer, with this reviewer's on its question."""
    reviewers, opinions = {each.reviewer for each in case.reviews}, standing(case)
    own = {each.question: each for each in opinions if each.examiner == review.reviewer}
    return [(each, own.get(each.question)) for each in opinions if each.examiner not in reviewers]


def signed_off(case: Case, review_id: Id, agrees: Mapping[Id, bool], comment: str = "") -> Case:
    """Record the sign-off. `agrees` answers, by the first examiner's opinion, each of `opinion_pairs`.

    A sign-off is never replaced: signing again adds a review.
    """
    review = next(each for each in case.reviews if each.id == review_id)
    pairs = [(first, second) for first, second in opinion_pairs(case, review) if second]
    if not pairs:
        raise InputError("No question has both an examiner's and the reviewer's opinion")
    if any(first.id not in agrees for first, _ in pairs):
        raise InputError("Say for each question whether the reviewer agrees")
    concurrences = tuple(
        Concurrence(question=first.question, first=first.id, second=second.id, agrees=agrees[first.id])
        for first, second in pairs
    )
    if not comment.strip() and not all(each.agrees for each in concurrences):
        raise InputError("A disagreement needs a comment")
    sign_off = SignOff(time=now(), concurrences=concurrences, comment=comment.strip())
    kept = tuple(each for each in case.reviews if each is not review or each.sign_off)
    signed = structs.replace(review, id=new_id() if review.sign_off else review.id, sign_off=sign_off)
    return replace(case, reviews=(*kept, signed))


def changes_since_sign_off(case: Case, review: Review) -> tuple[str, ...]:
    """Why a sign-off no longer covers the case as it stands, in words."""
    if review.sign_off is None:
        return ()
    opinions, concurrences = {each.id: each for each in standing(case)}, review.sign_off.concurrences
    changes = [
        change
        for c in concurrences
        if c.first in opinions
        for change in changes_since(opinions[c.first], case)
    ]
    if any(not {each.first, each.second} <= opinions.keys() for each in concurrences):
        changes.insert(0, "an opinion has been revised")
    if any(first.time > review.sign_off.time for first, second in opinion_pairs(case, review) if not second):
        changes.append("an opinion has been added")
    return tuple(dict.fromkeys(changes))


def _with_items_added(case: Case, copy: Case) -> Case:
    """What the reviewer added or marked, and the case lacks. An erased scan never comes back."""
    pages, authors = {page.id for page in case.pages}, {opinion.examiner for opinion in copy.opinions}
    observed = {page for each in copy.observations for page in each.pages}
    erased = _erased(case)
    for item in copy.items:
        new = tuple(p for p in item.pages if p.id not in pages and p.scan.sha256 not in erased)
        if not new or not (item.author in authors or observed & {page.id for page in new}):
            continue
        writer = copy.writer(item.writer)
        writers = (*case.writers, writer) if writer and not case.writer(writer.id) else case.writers
        label = unused_name(item.label, {other.label for other in case.items_by(item.writer)})
        item_id = new_id() if any(other.id == item.id for other in case.items) else item.id
        added = replace(item, id=item_id, label=label, pages=new, used=False, wipe=Wipe())
        case = replace(case, items=(*case.items, added), writers=writers)
    return case


def _erased(case: Case) -> set[str]:
    return {line.entry.sha256 for line in case.log if isinstance(line.entry, Erasure)}


def _with_work(case: Case, copy: Case) -> Case:
    observations = {each.id: each for each in (*case.observations, *copy.observations)}
    charts = {each.id: each for each in (*case.charts, *copy.charts)}
    return replace(case, charts=tuple(charts.values())).observing(observations.values())
