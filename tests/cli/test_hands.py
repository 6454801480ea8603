import json

import numpy as np
import pytest

from samehand.scans.write import write_png
from tests.diaries import STRANGER, diary, stacked


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    """The diary's two pages, one that the stranger wrote alone, and a blank one. Also each line's writer."""
    folder = tmp_path_factory.mktemp("diary")
    made = *diary(), stacked((STRANGER, 9, 120)), (np.full((400, 600), 255, np.uint8), [])
    for number, (pixels, _) in enumerate(made, 1):
        write_png(folder / f"{number}.png", pixels, 300)
    return folder, [writers for _, writers in made]


def test_hand_numbers_hold_across_the_pages(samehand, pages):
    folder, writers = pages
    result = samehand("hands", folder, "--json")
    found = json.loads(result.out)
    assert result.code == 0
    assert [list(page) for page in found] == [["file", "page", "hands", "lines"]] * 4
    assert [(page["file"], page["page"], page["hands"]) for page in found] == [
        ("1.png", 1, 1),
        ("2.png", 1, 2),
        ("3.png", 1, 1),
        ("4.png", 1, 0),
    ]
    boxes = json.loads(samehand("inspect", folder / "2.png", "--json").out)[0]["lines"]
    assert [line["box"] for line in found[1]["lines"]] == boxes
    assert {tuple(line) for line in found[1]["lines"]} == {("box", "hand")}
    assert [[line["hand"] for line in page["lines"]] for page in found] == [
        [1 + (writer == STRANGER) for writer in own] for own in writers
    ]


def test_the_plain_output_names_the_lines_and_passes_over_a_bad_file(samehand, pages, tmp_path):
    folder, writers = pages
    (tmp_path / "bad.png").write_bytes(b"no image")
    result = samehand("hands", tmp_path / "bad.png", folder / "2.png")
    added = [number for number, writer in enumerate(writers[1], 1) if writer == STRANGER]
    assert result.code == 2 and "bad.png" in result.err
    assert "by 2 hands" in result.out and "not a finding" in result.out
    assert f"lines {added[0]} to {added[-1]}\n" in result.out
    assert "No second hand" in samehand("hands", folder / "1.png").out
    assert "No handwriting" in samehand("hands", folder / "4.png").out
