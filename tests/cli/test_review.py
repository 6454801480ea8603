from samehand.cases.store import open_case, save_case
from tests.casework import opined, pair


def test_a_review_goes_out_comes_back_and_is_signed(samehand, tmp_path):
    path, copy = tmp_path / "a.samehand", tmp_path / "b.samehand"
    save_case(opined(pair(), "One writer"), path)
    assert samehand("review", "export", path, path, "--overwrite").code == 2
    assert samehand("review", "export", path, copy, "--reviewer", "Examiner B").code == 0
    assert "no opinion yet" in samehand("review", "merge", path, copy).err
    save_case(opined(open_case(copy), "Unsure", examiner="Examiner B"), copy)
    assert "not overwritten" in samehand("review", "export", path, copy).err

    merged = samehand("review", "merge", path, copy).out
    assert all(words in merged for words in ("Examiner A: One writer", "Unsure", "not signed off"))
    sign = "review", "sign", path, "--reviewer", "examiner b"
    assert "once for each row" in samehand(*sign, "--agree", 1, "--disagree", 1).err
    assert samehand(*sign, "--disagree", 1, "--comment", "Too short").code == 0
    assert "disagrees with 1 opinion" in samehand("review", "show", path).out
