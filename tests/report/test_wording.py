from types import SimpleNamespace

import pytest

from samehand_app.presentation.wording import log_ratio_of, ratio_of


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
