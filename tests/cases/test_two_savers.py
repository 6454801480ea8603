"""No save erases work that it has not seen."""

import os
import subprocess
import sys

import pytest

from samehand.cases.case import Case
from samehand.cases.log import with_report
from samehand.cases.store import open_case, save_case
from samehand.errors import OccupiedError
from tests.casework import pair, run


@pytest.fixture
def path(tmp_path):
    save_case(Case().with_details(notes="0"), tmp_path / "a.samehand")
    return tmp_path / "a.samehand"


def test_the_second_save_is_refused_whatever_the_times_and_sizes_say(path):
    first, second, before = open_case(path), open_case(path), path.stat()
    save_case(first.with_details(notes="1"), path)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert path.stat().st_size == before.st_size

    for _ in range(2):
        with pytest.raises(OccupiedError, match=r"a\.samehand: holds work that this case has not seen"):
            save_case(second.with_details(notes="2"), path)
        save_case(second.with_details(notes="2"), path.with_name("copy.samehand"))
    assert [open_case(each).details.notes for each in sorted(path.parent.iterdir())] == ["1", "2"]


def test_a_case_is_saved_again_and_again_even_if_its_file_was_touched_or_moved(path):
    case = open_case(path)
    for notes in "123":
        save_case(case.with_details(notes=notes), path)
        os.utime(path, (0, 0))
        path = path.rename(path.with_name(f"{notes}.samehand"))
    assert open_case(path).details.notes == "3"


def test_a_new_case_replaces_another_only_when_told_to(path):
    with pytest.raises(OccupiedError):
        save_case(Case(), path)
    save_case(Case(), path, overwrite=True)
    assert open_case(path).details.notes == ""


def test_an_earlier_value_of_a_case_does_not_erase_the_runs_saved_since(tmp_path):
    case = pair()
    save_case(run(case), tmp_path / "a.samehand")
    with pytest.raises(OccupiedError):
        save_case(case.with_details(notes="later"), tmp_path / "a.samehand")


def test_nor_does_it_erase_a_report_that_was_kept_since(path):
    case = open_case(path)
    save_case(with_report(case, "r.pdf", b"%PDF", []), path)
    with pytest.raises(OccupiedError):
        save_case(case, path)


def test_a_damaged_case_is_kept_for_what_may_be_saved_of_it(path):
    case, cut = open_case(path), path.read_bytes()[:200]
    path.write_bytes(cut)
    with pytest.raises(OccupiedError):
        save_case(case, path)
    assert path.read_bytes() == cut


ADDING = """
import sys
from pathlib import Path
from samehand import files
from samehand.cases.store import open_case, save_case
from samehand.errors import InputError

path, name, files.PATIENCE = Path(sys.argv[1]), sys.argv[2], float(sys.argv[3])
print(flush=True)
input()
saves = 0
while saves < 25:
    try:
        case = open_case(path)
        save_case(case.with_details(notes=case.details.notes + name), path)
        saves += 1
    except InputError:
        pass
"""


@pytest.mark.parametrize("patience", ["3", "0"], ids=["in turn", "every turn cut short"])
def test_of_processes_that_save_at_once_every_save_that_succeeded_is_in_the_file(path, patience):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    savers = [
        subprocess.Popen([sys.executable, "-c", ADDING, path, name, patience], **pipes) for name in "abc"
    ]
    for saver in savers:
        saver.stdout.readline()
    for saver in savers:
        os.write(saver.stdin.fileno(), b"\n")
    for saver in savers:
        saver.communicate()
    assert sorted(open_case(path).details.notes) == sorted("0" + "abc" * 25)
    assert list(path.parent.iterdir()) == [path]
