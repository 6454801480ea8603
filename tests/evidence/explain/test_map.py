from dataclasses import replace

import msgspec
import numpy as np
import pytest

from samehand.evidence.calibration import example_calibration, shipped_calibration
from samehand.evidence.compare import compare
from samehand.evidence.explain.explanation import explain
from samehand.evidence.explain.pictures import AGAINST, FOR, map_picture
from samehand.evidence.explain.values import Explanation
from samehand.ink.reading import read_page
from samehand.ink.values import Characters
from samehand.scans.read import read_scan
from tests.evidence.explain.removal import score_changes


def explained(questioned, known, method="default", **options):
    return explain(questioned, known, method, example_calibration(method), **options)


def with_lines_of(ink, other, count):
    """`ink` with its last lines written by another hand."""
    added = [
        replace(theirs, box=theirs.box._replace(y=mine.box.y))
        for mine, theirs in zip(ink.lines[-count:], other.lines, strict=False)
    ]
    return replace(ink, lines=(*ink.lines[:-count], *added), shape=(ink.shape[0] + 200, ink.shape[1]))


@pytest.mark.parametrize(("method", "writer"), [("default", 3), ("default", 7), ("hrunw", 3)])
def test_removing_the_strongest_regions_moves_the_score_more_than_random_ones(page, method, writer):
    questioned, known = page(3, 1), page(writer, 2)
    regions = explained([questioned], [known], method).regions
    most_for, most_against, chance = score_changes(questioned, known, regions, example_calibration(method))
    assert most_for < min(0, chance.mean()) and most_against > max(0, chance.mean())
    if writer == 3:  # A stranger's score hardly moves, whatever is removed.
        assert most_for < chance.min() and most_against > chance.max()


def test_the_map_is_faithful_on_real_pages(corpus):
    questioned, known = (
        read_page(read_scan(corpus / "iam/000" / name)).ink for name in ("a01-026u.jpg", "a01-030u.jpg")
    )
    regions = explain([questioned], [known]).regions
    most_for, most_against, chance = score_changes(questioned, known, regions, shipped_calibration())
    assert most_for < chance.min() <= chance.max() < most_against


@pytest.mark.parametrize("writer", [3, 4])
def test_the_regions_cover_all_ink_once_and_their_weights_add_up_to_the_score(page, writer):
    questioned, known = page(3, 1), page(writer, 2)
    regions = explained([questioned], [known]).regions
    for number, line in enumerate(questioned.lines):
        columns = np.zeros(questioned.shape[1], int)
        for region in regions:
            columns[region.box.slices[1]] += region.line == number
        assert (columns[line.box.slices[1]][line.mask.any(axis=0)] == 1).all()
    score = compare([questioned], [known], calibration=example_calibration()).score
    assert sum(region.weight for region in regions) == pytest.approx(score, abs=0.01)


def test_another_hand_is_marked_line_by_line_and_speaks_against_the_writer(page):
    mixed = with_lines_of(page(3, 1, 260), page(7, 5), 3)
    foreign = [number >= len(mixed.lines) - 3 for number in range(len(mixed.lines))]
    explanation = explained([mixed], [page(3, 2)])
    assert [line.second_hand for line in explanation.lines] == foreign
    assert [line.with_rest < 0 for line in explanation.lines] == foreign
    assert "second hand" in explanation.notes[0]
    assert not any(line.second_hand for line in explained([page(3, 1, 260)], [page(3, 2)]).lines)


def test_a_comparison_that_is_turned_away_shows_nothing_for_or_against(page):
    explanation = explained([page(3, 1)], [page(3, 2)], turned_away=True)
    assert not (explanation.regions or explanation.chart.pairs or explanation.chart.differences)
    assert {line.score for line in explanation.lines} == {None}
    assert None not in [trait.questioned for trait in explanation.traits]


def test_blank_and_repeated_pages_keep_their_numbers_and_carry_no_weight(page):
    blank = replace(page(3, 1), lines=(), characters=Characters(0, 0, 0))
    explanation = explained([blank, page(3, 1), page(3, 1)], [blank, page(3, 2)])
    assert {region.sample for region in explanation.regions} == {1}
    assert {(pair.questioned.sample, pair.known.sample) for pair in explanation.chart.pairs} == {(1, 1)}
    assert explanation.traits[0].known[0] is None
    assert msgspec.json.decode(msgspec.json.encode(explanation), type=Explanation) == explanation
    assert explained([blank], [blank]).lines == ()


@pytest.mark.parametrize(("writer", "colour"), [(3, FOR), (4, AGAINST)])
def test_the_wash_lies_on_the_ink_in_the_colour_of_its_side(page, writer, colour):
    questioned = page(3, 1)
    regions = explained([questioned], [page(writer, 2)]).regions
    wash = map_picture([questioned], regions, 0)
    assert (wash[questioned.mask()][:, :3] == colour).all(axis=1).mean() > 0.6
    assert not wash[:50].any()
    assert map_picture([questioned], regions, 0, 2).shape[1] == wash.shape[1] // 2
