from dataclasses import replace

import pytest
from msgspec import structs

from samehand.classroom.answers import Answer, gathered, new_sheet, read_sheet, save_sheet
from samehand.classroom.deck import folder_deck
from samehand.classroom.exercise import PAIRS, deal
from samehand.classroom.pairs import pair_of
from samehand.classroom.results import missed, samehands_results, trainees_results
from samehand.errors import InputError
from samehand.simulation.synthetic import synthetic_scan
from samehand.simulation.synthetic.schools import CLASS_SIZE


def sheet_of(*said, seed=0):
    """The pairs are by one writer, by look-alikes, by strangers, and so on. SameHand always says 'same'."""
    answers = (
        Answer(n, n % 3 == 0, n % 3 == 1, each, None if each == "inconclusive" else "sure", "same")
        for n, each in enumerate(said)
    )
    return structs.replace(new_sheet("Some writers.", seed), answers=tuple(answers))


def test_the_deal_mixes_one_writer_classmates_and_strangers(deck, lesson):
    unread = replace(
        deck, writers=tuple(each._replace(pages=(lambda: lesson.known,) * 5) for each in deck.writers)
    )
    draws = [deal(unread, number, seed) for seed in range(5) for number in range(PAIRS)]
    two = [each for each in draws if not each.same_writer]
    classmates = [
        each for each in two if each.questioned.writer // CLASS_SIZE == each.known.writer // CLASS_SIZE
    ]
    assert (len(two) / len(draws), len(classmates) / len(two)) == pytest.approx((0.5, 0.5), abs=0.12)
    assert all(each.questioned != each.known for each in draws)


def test_a_folder_is_dealt_by_its_seed_past_unreadable_pages(tmp_path):
    for writer in 3, 8:
        (tmp_path / str(writer)).mkdir()
        with pytest.raises(InputError):
            folder_deck(tmp_path)
        for seed in 1, 2:
            (tmp_path / str(writer) / f"{seed}.png").write_bytes(synthetic_scan(writer, seed, 60).data)
        (tmp_path / str(writer) / "cut off.png").write_bytes(b"\x89PNG")
    deck = folder_deck(tmp_path)
    draws = [deal(deck, number, 1) for number in range(10)]
    assert {each.same_writer for each in draws} == {True, False}
    assert [pair_of(deck, each).questioned.characters.count for each in draws[3:5]] == pytest.approx(
        [25, 16], abs=3
    )
    assert "cut off.png" in " ".join(deck.troubles.values())
    assert deal(folder_deck(tmp_path), 4, 1) == draws[4]


def test_inconclusive_is_never_wrong_and_a_class_is_no_surer_than_its_pairs():
    sheet = sheet_of("different", "same", "inconclusive", "same", "different", "different")
    alone, crowd = trainees_results([sheet]), trainees_results([sheet] * 20)
    score = alone.overall
    shares = (
        score.wrong,
        score.inconclusive,
        score.false_same,
        score.false_same_of_look_alikes,
        score.false_different,
    )
    assert [each[:2] for each in shares] == [(2, 6), (1, 6), (1, 4), (1, 2), (1, 2)]
    assert alone.right_by_confidence["sure"][:2] == (3, 5)
    assert [each.wrong.part for each in alone.by_characters.values()] == [0, 0, 0, 0, 1, 1]
    assert crowd.overall.wrong == (40, 120, score.wrong.rate)
    assert samehands_results([sheet] * 20).overall.false_same[:2] == (4, 4)
    assert samehands_results([sheet, structs.replace(sheet, seed=1)]).overall.answers == 12


def test_the_most_missed_pair_is_reviewed_first_and_samehands_own_last():
    found = missed([sheet_of("different", "same", "different", "same"), sheet_of("same", "same")])
    assert [(each.answer.number, each.wrong, each.answers) for each in found] == [
        (1, 2, 2),
        (0, 1, 2),
        (2, 0, 1),
    ]


def test_a_file_replaces_only_its_own_sitting_and_counts_once(tmp_path):
    path, later = tmp_path / "answers.json", sheet_of("same", "same")
    earlier = structs.replace(later, answers=later.answers[:1])
    for sheet in earlier, later:
        save_sheet(sheet, path)
    with pytest.raises(InputError, match="not overwritten"):
        save_sheet(sheet_of("same"), path)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert gathered([read_sheet(path), earlier]) == (later,)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"number": 1', '"number": 0', "order"),
        ('"sure"', '"certain"', "damaged"),
        ('"samehand_exercise": 1', '"samehand_exercise": 2', "newer"),
        ("]", "", "damaged"),
    ],
)
def test_a_damaged_file_is_refused_by_name(tmp_path, old, new, cause):
    save_sheet(sheet_of("same", "same"), path := tmp_path / "answers.json")
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(InputError, match=f"answers.json.*{cause}"):
        read_sheet(path)
