import pytest
from hypothesis import given
from hypothesis import strategies as st

from samehand.cases import reader
from samehand.cases.examine import examine
from samehand.cases.log import logged
from samehand.cases.reader import Reader, shares
from samehand.errors import InputError
from samehand.ink.values import Edits
from samehand.ink.wipe import wipe
from tests.casework import READER, pair, run, scan


def test_a_page_is_not_added_to_a_side_twice():
    assert pair().with_scan(scan(1, 2), "known") == pair()
    assert len(pair().with_scan(scan(1, 2), "questioned").pages) == 3


def test_a_page_that_the_scan_lacks_is_refused():
    with pytest.raises(InputError, match="no page 2"):
        pair().with_scan(scan(1, 3), "known", [2])


def test_notes_and_unused_pages_leave_the_finding_fresh_but_edits_do_not():
    case = pair()
    assert (
        case.with_details(notes="x").with_scan(scan(1, 3), "known").with_used(3, False).inputs == case.inputs
    )
    assert case.with_edits(1, Edits(characters=9)).inputs != case.inputs
    assert case.with_wipe("known", 20).inputs != case.inputs


def test_undo_takes_back_an_edit_but_no_run_and_no_opinion():
    before = run(pair())
    after = run(before.with_wipe("questioned", 30)).with_opinion("One writer")
    undone = after.back_to(before)
    assert undone.settings == before.settings
    assert undone.log == after.log and undone.log[:1] == before.log and len(undone.log) == 2
    assert undone.opinions == after.opinions


def test_a_run_that_only_repeats_the_last_is_not_logged():
    assert len(run(run(pair())).runs) == 1


def test_a_removed_page_keeps_its_id_and_its_bytes_for_the_runs_that_used_it():
    case = run(pair()).without(2).with_scan(scan(2, 2), "known")
    assert [page.id for page in case.pages] == [1, 3]
    assert case.evidence[scan(1, 2).sha256] == scan(1, 2).data


def test_an_opinion_is_blind_only_if_no_finding_was_ever_shown():
    blind = run(pair().with_blind(True))
    assert blind.hidden
    assert blind.with_opinion("Yes").opinions[0].blind and not blind.with_opinion("Yes").hidden
    assert not run(pair()).with_blind(True).with_opinion("Yes").opinions[0].blind
    assert not blind.with_blind(False).with_blind(True).with_opinion("Yes").opinions[0].blind
    assert [each.blind for each in blind.with_opinion("Yes").with_opinion("No").opinions] == [True, False]


def test_undoing_the_hiding_counts_as_showing():
    blind = run(pair().with_blind(True))
    assert not blind.back_to(pair()).back_to(blind).with_opinion("Yes").opinions[0].blind


def test_one_side_alone_is_read_but_gives_no_finding_and_no_run():
    case = pair().with_used(2, False)
    examination = examine(case, READER)
    assert examination.finding is None and list(examination.kept) == [1]
    assert logged(case, examination) == case


def test_a_reader_reads_again_only_the_edited_page_and_from_its_earlier_reading(monkeypatch):
    calls, read_page = [], reader.read_page
    monkeypatch.setattr(reader, "read_page", lambda *given: calls.append(given) or read_page(*given))
    remembering = Reader()
    examine(pair(), remembering)
    examine(pair().with_wipe("questioned", 30), remembering)
    assert len(calls) == 2
    edited = pair().with_edits(1, Edits(exclusions=(((0, 0), (700, 0), (700, 900), (0, 900)),)))
    finding = examine(edited, remembering).finding
    assert len(calls) == 3 and calls[-1][-1] is not None
    assert finding == examine(edited).finding


def test_a_side_of_one_page_is_wiped_as_that_page_alone():
    examination = examine(pair().with_wipe("questioned", 40, seed=3), READER)
    assert (examination.kept[1].mask() == wipe(examination.whole[1], 40, 3).mask()).all()


def test_several_samples_share_the_characters_to_keep():
    case = pair().with_scan(scan(1, 3), "known").with_wipe("known", 60)
    known = examine(case, READER).finding.known
    assert [sample.characters.count for sample in known.samples] == pytest.approx([30, 30], abs=6)


@given(st.integers(1, 500), st.lists(st.floats(0, 900), min_size=1, max_size=9).filter(lambda c: sum(c) > 1))
def test_shares_add_up_and_follow_the_counts(characters, counts):
    found = shares(characters, counts)
    assert sum(found) == characters
    assert found == pytest.approx([characters * count / sum(counts) for count in counts], abs=1.001)
