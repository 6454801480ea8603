"""What docs/lesson.md says in views 8 to 11."""

from dataclasses import replace
from statistics import median

import pytest

from samehand.classroom.confounds import confounds
from samehand.classroom.known_samples import gains
from samehand.classroom.mistakes import Search, search_on
from samehand.classroom.pairs import account_of
from samehand.classroom.signatures import signers


def test_a_shared_pen_or_form_fools_the_naive_score_and_only_a_school_helps_with_samehand():
    trials = confounds(0, couples=6)
    naive = {shared: median(trial.naive) for shared, trial in trials.items()}
    assert max(naive["pen"], naive["form"]) < 1.3 * naive["writer"] < naive["nothing"]
    assert naive["school"] < naive["nothing"]
    scores = {shared: median(each.score for each in trial.verdicts) for shared, trial in trials.items()}
    assert max(scores["nothing"], scores["pen"], scores["form"]) < min(0, scores["school"])
    assert scores["writer"] > max(0, scores["school"])


def test_the_search_finds_both_mistakes_and_an_examiner_would_get_them_too(deck):
    for same_writer, decision in (False, "same"), (True, "different"):
        search = search_on(deck, 0, Search(same_writer), 1)
        account = account_of(deck, search.examples[0])
        assert (account.pair.draw.same_writer, account.pair.finding.decision) == (same_writer, decision)
        assert account.pair.look_alikes != same_writer
        assert 0 < search.wrong < search.compared / 2
        assert len(account.fuller.known.samples) == 5 - same_writer


def test_a_search_among_writers_who_cannot_be_confused_ends_empty(deck):
    search = search_on(replace(deck, writers=deck.writers[:1]), 0, Search(False), 1)
    assert search.finished and not search.examples


@pytest.mark.parametrize("seed", [0, 1])
def test_a_tracing_is_closest_and_caught_and_an_imitation_is_farthest(seed):
    for signer in signers(seed, count=3):
        found = {each.origin: each.finding for each in signer.questioned}
        assert found["traced"].distance < found["genuine"].distance < found["imitated"].distance
        assert found["traced"].copy and found["traced"].log10_lr is None
        assert found["genuine"].log10_lr > max(0, found["imitated"].log10_lr)


def test_more_samples_draw_the_scores_apart(deck):
    one, *_, four = gains(deck, 0, writers=16)
    assert (one.samples, four.samples) == (1, 4)
    assert median(four.writers) - median(four.strangers) > median(one.writers) - median(one.strangers)
    assert four.equal_error < one.equal_error
