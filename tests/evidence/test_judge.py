"""Every way to a decision gives the same one, on pages that set off every check."""

from functools import cache

import numpy as np
import pytest
from msgspec.structs import replace

from samehand.cases.examine import examine
from samehand.cases.matrix import matrix_of
from samehand.evidence.calibration import example_calibration, shipped_calibration
from samehand.evidence.compare import compare
from samehand.evidence.limits import Limits
from samehand.evidence.verdicts import judge_all
from samehand.evidence.writing import Writing, describe_known, describe_questioned, line_up
from samehand.galleries.hit_list import hit_list
from samehand.galleries.measuring import enrol
from samehand.galleries.store import Gallery
from samehand.ink.reading import ink_from_pixels, read_page
from samehand.measurement.measuring import measure
from samehand.measurement.values import Item
from tests.casework import READER, asking, id_of, setup
from tests.documents import inked
from tests.evidence.inks import pixels, rescanned, scan_of
from tests.methods.signatures.drawing import drawn

PHRASE = "Please send the money by Friday"
LIMITS = Limits(), Limits(threshold="two-sample")
CHECKS = {
    ("plain", "one sample"): "same",
    ("plain", "stranger"): "different",
    ("plain", "three samples"): "same",
    ("plain", "two people"): "more than one person's",
    ("plain", "repeated"): "same",
    ("copy", "one sample"): "stroke for stroke",
    ("two hands", "one sample"): "two hands",
    ("digits", "one sample"): "like with like",
    ("digits", "figures"): "unlike the calibrated population",
    ("phrase", "the phrase"): "same few words",
    ("two letters", "one sample"): "Too little ink",
    ("blank", "one sample"): "No handwriting",
    ("font", "one sample"): "letters repeat exactly",
    ("upside down", "one sample"): "same",
}
"""The decision, or words of its reasons."""


@cache
def scans():
    font = np.vstack([pixels(1, 5, text="one word and another")[60:-60]] * 4)
    questioned = {
        "plain": pixels(1, 1),
        "copy": rescanned(pixels(1, 2), degrees=1),
        "two hands": np.vstack([pixels(1, 4), pixels(2, 1)]),
        "digits": pixels(1, 1, 60, style="digits"),
        "phrase": pixels(1, 1, text=PHRASE),
        "two letters": pixels(1, 1, text="so"),
        "blank": np.full((400, 600), 255, np.uint8),
        "font": font,
        "upside down": np.ascontiguousarray(pixels(1, 6, 100)[::-1, ::-1]),
    }
    known = {
        "one sample": [pixels(1, 2)],
        "stranger": [pixels(3, 2)],
        "three samples": [pixels(1, seed) for seed in (3, 7, 8)],
        "two people": [pixels(1, 9), pixels(4, 2)],
        "repeated": [pixels(1, 10), rescanned(pixels(1, 10))],
        "figures": [pixels(1, 2, 60, style="digits")],
        "the phrase": [pixels(1, 2, text=PHRASE)],
    }
    return (
        {name: scan_of(page, f"{name}.png") for name, page in questioned.items()},
        {
            name: [scan_of(page, f"{name} {n}.png") for n, page in enumerate(own)]
            for name, own in known.items()
        },
    )


@cache
def ink_of(scan):
    return read_page(scan).ink


@cache
def compared(item, writer, limits):
    questioned, known = scans()
    sides = [ink_of(questioned[item])], [ink_of(scan) for scan in known[writer]]
    return compare(*sides, calibration=example_calibration(), limits=limits)


def case_with(limits):
    case, (questioned, known) = setup().with_settings(limits=limits), scans()
    for scan in questioned.values():
        case = case.with_scan(scan, "questioned")
    for writer, own in known.items():
        for scan in own:
            case = case.with_scan(scan, "known", writer=writer)
    return case


def assert_as_compare(verdict, item, writer, limits):
    found = compared(item, writer, limits)
    assert (verdict.decision, len(verdict.reasons)) == (found.decision, len(found.reasons)), (item, writer)
    for field in "distance", "threshold", "score", "log10_lr":
        assert getattr(verdict, field) == pytest.approx(getattr(found, field), abs=1e-3), (item, writer)


@pytest.mark.parametrize(("item", "writer"), CHECKS)
def test_the_pages_set_off_their_checks(item, writer):
    found, expected = compared(item, writer, Limits()), CHECKS[item, writer]
    if expected in ("same", "different"):
        assert found.decision == expected
    else:
        assert found.decision in ("unsuitable", "inconclusive") and expected in " ".join(found.reasons)


def with_kinds(item, recognised, overruled):
    calibration, (questioned, known) = example_calibration(), scans()
    (own,) = describe_questioned([ink_of(questioned[item])], calibration).items
    own = Item(replace(own.measurement, kind=recognised), kind=overruled)
    writer = describe_known([ink_of(known["one sample"][0])], calibration)
    return judge_all(line_up([Writing((own,))]), line_up([writer]), calibration).verdict(0, 0)


def test_overruling_the_kind_does_not_hide_a_second_hand():
    assert "two hands" in with_kinds("two hands", "capitals", "text").reasons[0]


def test_a_page_that_is_called_a_signature_is_said_to_be_too_long():
    assert "too much writing to be one signature" in with_kinds("plain", "text", "signature").reasons[0]


@pytest.mark.parametrize("limits", LIMITS)
def test_a_case_s_matrix_and_its_opened_cells(limits):
    case = case_with(limits)
    matrix = matrix_of(case, READER)
    for item in scans()[0]:
        for writer in scans()[1]:
            assert_as_compare(matrix.verdict(asking(case, item, writer)), item, writer, limits)
    for item, writer in CHECKS:
        assert_as_compare(
            examine(case, READER, question=asking(case, item, writer)).finding, item, writer, limits
        )


def test_the_explanation_adds_up_to_the_finding_and_flags_the_lines_that_it_names():
    case = case_with(Limits())
    several, hands = (
        examine(case, READER, question=asking(case, *pair))
        for pair in (("plain", "three samples"), ("two hands", "one sample"))
    )
    weights = [region.weight for region in several.explanation().regions]
    assert sum(weights) == pytest.approx(several.finding.score, abs=0.01)
    flagged = [number for number, line in enumerate(hands.explanation().lines, 1) if line.second_hand]
    assert f"lines {flagged[0]} to {flagged[-1]} of" in hands.finding.reasons[0]


def test_a_gallery_s_hits(tmp_path):
    gallery, found = Gallery.create(tmp_path / "ours.gallery"), None
    for scan in (scan for own in scans()[1].values() for scan in own):
        (tmp_path / scan.name).write_bytes(scan.data)
    paths = {writer: [tmp_path / scan.name for scan in own] for writer, own in scans()[1].items()}
    enrol(gallery, paths, setup(), pytest.fail)
    for limits in LIMITS:
        case = case_with(limits)
        for item in scans()[0].keys() - {"blank"}:
            found = hit_list(gallery, case, READER, pytest.fail, found, item=id_of(case, item))
            assert len(found.hits) == len(scans()[1])
            for hit in found.hits:
                assert_as_compare(hit.verdict, item, hit.writer, limits)


@pytest.mark.parametrize("limits", LIMITS)
def test_the_outcomes_that_validation_and_the_stated_rates_count(limits):
    calibration, (questioned, known) = example_calibration(), scans()
    rows = line_up([describe_questioned([ink_of(scan)], calibration) for scan in questioned.values()])
    columns = line_up([describe_known(list(map(ink_of, own)), calibration) for own in known.values()])
    wanted = np.ones((len(questioned), len(known)), bool)

    _, _, log10_lrs, decisions = judge_all(rows, columns, calibration, limits).outcomes(wanted)

    expected = [compared(item, writer, limits) for item in questioned for writer in known]
    assert decisions.tolist() == [{"same": 1, "different": -1}.get(each.decision, 0) for each in expected]
    np.testing.assert_allclose(log10_lrs, np.array([each.log10_lr for each in expected], float), atol=1e-3)


def test_a_tracing_is_found_even_of_a_specimen_that_is_left_out():
    calibration = shipped_calibration()
    inks = [ink_from_pixels(inked(drawn(3, take)), f"{take}.png") for take in range(5)]
    first, *others = (Item(measure([ink]), kind="signature") for ink in inks)
    doubted = replace(first, measurement=replace(first.measurement, faults=((0, "In doubt."),)))
    sides = (line_up([Writing(items)]) for items in ((first,), (doubted, *others)))
    found = judge_all(*sides, calibration).finding(0, 0)
    assert (found.decision, found.copy) == ("inconclusive", (0, 0))
