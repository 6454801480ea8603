from types import SimpleNamespace

import pytest

from samehand.evidence.finding import Verdict
from samehand.evidence.reasons import SAME_WORDS, same_strokes
from samehand_app.presentation.wording import decision_of, log_ratio_of, ratio_of


@pytest.mark.parametrize(
    ("log10_lr", "bounded", "ratio", "log"),
    [
        (3, True, "at least 1,000", "≥ +3.00"),
        (-2, True, "at most 1/100", "≤ -2.00"),
        (3, False, "1,000", "+3.00"),
    ],
)
def test_a_ratio_at_its_bound_says_so(log10_lr, bounded, ratio, log):
    verdict = SimpleNamespace(log10_lr=log10_lr, bounded=bounded)
    assert (ratio_of(verdict), log_ratio_of(verdict)) == (ratio, log)


@pytest.mark.parametrize(
    ("decision", "log10_lr", "reasons", "kind", "words"),
    [
        ("different", -2, (), "text", "different"),
        ("different", -2, (), "signature", "poor match"),
        ("inconclusive", 0.5, (), "signature", "inconclusive"),
        ("inconclusive", None, (SAME_WORDS,), "text", "not examined"),
        ("inconclusive", None, (same_strokes("a", "b"),), "signature", "copy or tracing"),
        ("unsuitable", None, (same_strokes("a", "b"),), "text", "copy or tracing"),
    ],
)
def test_a_decision_in_words(decision, log10_lr, reasons, kind, words):
    assert decision_of(Verdict(decision, reasons, None, None, None, log10_lr), kind) == words
