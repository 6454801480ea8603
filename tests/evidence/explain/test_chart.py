from dataclasses import replace

import numpy as np
import pytest
from msgspec import structs

from samehand.errors import InputError
from samehand.evidence.explain.background import SHIPPED, load_background
from samehand.evidence.explain.chart import MATCH, make_chart
from samehand.evidence.explain.exhibit import exhibit
from samehand.evidence.explain.pictures import pair_pictures
from samehand.ink.reading import read_page
from samehand.ink.values import Box, Line
from samehand.scans.read import read_scan
from samehand.training.background_forms import fit_background, fit_background_forms


def every(chart):
    return chart.pairs + chart.differences


def median_rank(chart):
    return chart.median_rank


def test_a_page_against_itself_pairs_every_form_with_itself(page):
    chart = make_chart([page(3, 1)], [page(4, 2), page(3, 1)])
    assert len(chart.pairs) > 20
    assert not chart.differences
    assert all((pair.known.sample, pair.known.box) == (1, pair.questioned.box) for pair in chart.pairs)
    first, second = pair_pictures(page(3, 1), chart.pairs[0].questioned, page(3, 1), chart.pairs[0].known)
    assert np.array_equal(first, second)
    assert first.min() < 40 < 200 < first.mean() * 1.2


@pytest.mark.parametrize("pen_width", [2.5, 4.5, 8.0])
def test_the_true_writer_ranks_first_with_any_pen_and_another_does_not(page, pen_width):
    same, other = (make_chart([page(3, 1, pen_width=pen_width)], [page(writer, 2)]) for writer in (3, 4))
    assert median_rank(same) <= 3 < 8 < median_rank(other)
    assert len(same.pairs) > 2 * len(other.pairs)


def test_real_pages_rank_their_own_writer_better(corpus):
    paths = [sorted((corpus / "iam/000").glob("*.jpg"))[:2], sorted((corpus / "csafe/w0003").glob("*"))[:1]]
    questioned, own, other = (read_page(read_scan(path)).ink for path in paths[0] + paths[1])
    assert (
        median_rank(make_chart([questioned], [own]))
        <= 3
        < 15
        < median_rank(make_chart([questioned], [other]))
    )


def test_the_known_writer_has_no_say_in_which_forms_are_sought(page):
    same, other = (make_chart([page(3, 1)], [page(writer, 2)]) for writer in (3, 4))
    rarity = {pair.key: pair.shared_by for pair in every(same)}
    both = [pair for pair in every(other) if pair.key in rarity]
    assert same.sought == other.sought and len(both) > len(every(other)) / 2
    assert all(pair.shared_by == rarity[pair.key] for pair in both)
    assert [pair.shared_by for pair in same.pairs] == sorted(pair.shared_by for pair in same.pairs)
    assert max(pair.distance for pair in same.pairs) <= MATCH <= min(p.distance for p in other.differences)


def test_other_letters_are_not_paired(page):
    def written(writer, seed, letters):
        random = np.random.default_rng(seed)
        return page(writer, seed, text=" ".join("".join(random.choice(list(letters), 4)) for _ in range(30)))

    for writer in 3, 4:
        own, other = (
            make_chart([written(3, 1, "heptg")], [written(writer, 2, letters)])
            for letters in ("heptg", "ndBswk")
        )
        assert len(every(other)) <= 0.1 * other.sought
        assert len(every(own)) > max(3 * len(every(other)), 2)


def test_no_card_is_repeated_even_over_several_pages(page):
    first = page(3, 1)
    alone, twice = (make_chart(pages, [page(3, 2)]) for pages in ([first], [first, replace(first, page=2)]))
    assert twice.sought < 1.1 * alone.sought
    known = [pair.known.box for pair in every(make_chart([first, page(3, 5)], [page(3, 2, 60)]))]
    assert len(set(known)) == len(known) > 5
    one_letter = [page(writer, 1, text=" ".join("W" * 40)) for writer in (3, 4)]
    assert len(every(make_chart(one_letter[:1], one_letter[1:]))) <= 3


def test_more_known_text_alone_does_not_improve_a_strangers_rank(page):
    background = fit_background({str(writer): [page(writer, 1, 130)] for writer in range(10, 26)}, 100)
    ranks = [
        np.mean([make_chart([page(3, 1)], [page(n, 2, amount)], background).median_rank for n in (4, 5, 6)])
        for amount in (50, 400)
    ]
    assert ranks[1] > ranks[0] - 2


def test_every_pair_can_be_left_out_and_the_report_counts_what_is(page):
    chart = make_chart([page(3, 1)], [page(3, 2), page(4, 2)])
    chart = structs.replace(chart, pairs=chart.pairs[:12], differences=chart.pairs[12:18])
    suggested = exhibit(chart)
    assert (suggested.pairs, suggested.differences) == (chart.pairs[:8], chart.differences[:4])
    assert not suggested.picked and "no examiner picked" in suggested.statement
    shown = exhibit(chart, [chart.pairs[9].key, chart.differences[0].key, "a form that was edited away"])
    assert (shown.pairs, shown.differences) == ((chart.pairs[9],), chart.differences[:1])
    for words in "1 of 12 shown, 11 left out", "among them 3 of the 4 strongest", "taken off the chart: 1.":
        assert words in shown.statement
    assert not exhibit(chart, ()).pairs + exhibit(chart, ()).differences


def test_most_picks_survive_an_edit_elsewhere_and_the_rest_are_counted(page):
    whole = page(3, 1)
    shorter = replace(whole, lines=whole.lines[:-1])
    picks = [
        pair.key
        for pair in make_chart([whole], [page(3, 2)]).pairs
        if pair.questioned.box.y < whole.lines[2].box.y
    ]
    kept = exhibit(make_chart([shorter], [page(3, 2)]), picks)
    assert len(kept.pairs) > 0.6 * len(picks)
    assert kept.lost == len(picks) - len(kept.pairs)


@pytest.mark.parametrize("shape", [(1, 1), (2, 300), (300, 2), (90, 90)])
def test_ink_without_letters_gives_an_empty_chart(page, shape):
    blot = Line(Box(5, 5, shape[1], shape[0]), np.ones(shape, bool), np.zeros(shape, np.uint8))
    ink = replace(page(3, 1), lines=(blot,))
    assert not make_chart([ink], [page(3, 2)]).pairs
    assert not make_chart([page(3, 2)], [ink]).pairs


def test_the_background_is_small_and_is_fitted_repeatably(page, tmp_path):
    assert SHIPPED.stat().st_size < 3_000_000
    assert len(load_background().forms) >= 60
    writers = {str(writer): [page(writer, 1, 400), page(writer, 2, 400)] for writer in (4, 5)}
    for name, order in ("a", writers), ("b", dict(reversed(writers.items()))):
        fit_background_forms(order, tmp_path / name)
    assert np.array_equal(load_background(tmp_path / "a").forms, load_background(tmp_path / "b").forms)
    with pytest.raises(InputError, match="two writers"):
        fit_background({"4": writers["4"], "short": [page(3, 1, 50)]})
