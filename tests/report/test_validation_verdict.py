import pytest
from msgspec import structs

from samehand.calibration.validation import Curves, Row, Validation
from samehand.evidence.finding import Rate, Reliability
from samehand.evidence.limits import Limits
from samehand_app.presentation.validation_words import condition, verdict
from samehand_app.report.validation import write_validation
from tests.report.reading import sheets

RARE = Rate(0.002, 0.001, 0.004)
GOOD = Row(
    **dict.fromkeys(
        ("false_same", "false_different", "inconclusive", "misleading_same", "misleading_different"), RARE
    ),
    questioned=None,
    known=None,
    another_pen=False,
    same_pairs=400,
    different_pairs=9000,
    cllr=Rate(0.1, 0.05, 0.2),
    least_cllr=0.08,
    equal_error=0.01,
    turned_away=0.0,
    right=0.95,
    stated=Reliability(RARE, RARE, RARE, "clerks", 200),
    agrees=True,
    curves=Curves((-1, 1), (1, 0.9), (0.1, 0), (0.1, 0), (0, 0.1), (), ()),
)


def row(**changes):
    return structs.replace(GOOD, **changes)


def validation(*rows):
    names = dict.fromkeys(("samehand", "method", "method_version", "calibration", "population"), "x")
    counts = dict.fromkeys(("writers", "repeat_writers", "pages", "seen_writers"), 200)
    return Validation(**names, **counts, limits=Limits(), corpora=("lab",), skipped=(), rows=rows)


@pytest.mark.parametrize(
    ("rows", "start"),
    [
        ([GOOD], "Confirmed"),
        ([GOOD, row(questioned=16, agrees=False)], "Not confirmed: on these pages, SameHand was wrong"),
        ([row(cllr=Rate(1.2, 0.9, 1.6))], "Not confirmed: on these pages, SameHand's ratios"),
        ([GOOD, row(kind="digits", turned_away=0.9)], "Not confirmed: SameHand gave no answer"),
        ([row(false_same=Rate(0, 0, 0.3))], "Not yet confirmed"),
        ([], "No verdict"),
    ],
)
def test_the_first_page_gives_a_verdict_no_bolder_than_the_trial(qapp, tmp_path, rows, start):
    found = validation(*rows)
    write_validation(found, tmp_path / "v.pdf")
    first = sheets(tmp_path / "v.pdf")[0]
    assert verdict(found).startswith(start) and verdict(found) in first
    assert ("it wrongly said “same” for" in first) == bool(rows)
    assert ("digits: page against page: 95% right" in first) == any(each.kind == "digits" for each in rows)


def test_rows_are_labelled_by_kind_and_samples():
    rows = (
        GOOD,
        row(questioned=49, samples=2),
        row(kind="capitals", questioned=9, known=9),
        row(kind="signature", samples=5),
    )
    assert list(map(condition, rows)) == [
        "page against page",
        "49 against 2–4 pages",
        "capitals: 9 against 9",
        "signature against 5 specimens",
    ]
