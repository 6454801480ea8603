"""Examiners' opinions, and whether what they rested on still stands."""

from dataclasses import replace

from samehand.cases.case import Case
from samehand.cases.items import digest, one_line, same_name
from samehand.cases.records import Basis, ConclusionScale, Opinion, Question, new_id, now
from samehand.errors import InputError
from samehand.evidence.finding import Finding
from samehand.evidence.reasons import ratio

GONE = "its question is no longer in the case"


def with_opinion(
    case: Case,
    examiner: str,
    conclusion: str,
    grounds: str = "",
    question: Question | None = None,
    scale: ConclusionScale | None = None,
    qualifications: str = "",
) -> Case:
    """Record an opinion on a question, by default the first. `examiner` is then the one at work.

    It counts as blind only if the finding on these writings has never been shown.
    """
    comparison, examiner = case.comparison(question), one_line(examiner)
    if not examiner:
        raise InputError("An opinion needs the examiner's name")
    if case.review_copy and same_name(examiner, case.review_copy.first_examiner):
        raise InputError(f"This is a copy for a second examiner, who cannot be {examiner}")
    if not conclusion.strip():
        raise InputError("An opinion needs a conclusion")
    if not comparison.complete:
        raise InputError(
            "An opinion needs a questioned item, and a writer or another item to compare it with"
        )
    question, writings = comparison.question, Basis(comparison.questioned.digest, comparison.known.digest)
    answered = any(
        earlier.question == question or Basis(earlier.basis.questioned, earlier.basis.known) == writings
        for earlier in case.opinions
    )
    blind = case.blind and not case.revealed and not answered
    opinion = Opinion(
        id=new_id(),
        time=now(),
        examiner=examiner,
        question=question,
        names=(comparison.questioned.name, comparison.known.name),
        conclusion=conclusion.strip(),
        grounds=grounds,
        blind=blind,
        basis=writings if blind else basis_of(case, question),
        scale=scale,
        qualifications=one_line(qualifications),
    )
    return replace(case.with_details(examiner=examiner), opinions=(*case.opinions, opinion))


def standing(case: Case, question: Question | None = None) -> list[Opinion]:
    """Each examiner's last opinion on each question, or on this one."""
    last = {(opinion.question, opinion.examiner): opinion for opinion in case.opinions}
    return [opinion for opinion in last.values() if question in (None, opinion.question)]


def changes_since(opinion: Opinion, case: Case, finding: Finding | None = None) -> tuple[str, ...]:
    """What the opinion rested on and has changed since, in words. `finding` is one that is not logged yet."""
    if not {opinion.question.questioned, opinion.question.against} <= case.sides.keys():
        return (GONE,)
    then, today = opinion.basis, basis_of(case, opinion.question)
    outcome = outcome_of(finding) if finding else today.finding
    changed = {
        "the questioned writing has changed": then.questioned != today.questioned,
        "the writing that it was compared with has changed": then.known != today.known,
        "the method, the limits or the calibration have changed": then.settings not in ("", today.settings),
    }
    changes = tuple(words for words, differs in changed.items() if differs)
    return changes or ("the finding has changed",) * (then.finding not in ("", outcome))


def basis_of(case: Case, question: Question) -> Basis:
    comparison, run = case.comparison(question), case.last_run(question)
    return Basis(
        comparison.questioned.digest,
        comparison.known.digest,
        digest(case.settings, case.calibration.sha256 if case.calibration else None),
        outcome_of(run.finding) if run else "",
    )


def outcome_of(finding: Finding) -> str:
    """Equal for findings that read the same: the decision, and the ratio as it is printed."""
    return digest(finding.decision, None if finding.log10_lr is None else ratio(finding.log10_lr))
