"""What every command does with the file in its output's place, and with a disk that is full."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from samehand.training.fitted_files import check_fitted_files
from samehand.training.train import PARTS
from samehand_resources import FOLDER
from tests.casework import written

FIXTURES = Path(__file__).parents[1] / "fixtures"
COMPARE = "compare", "q.png", "known/k.png"
IDENTIFY = "identify", "q.png", "--gallery", "known", "--csv"
WIPE = "wipe", "q.png", "--characters", 9, "--out"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for seed, name in enumerate(("q.png", "known/k.png", "scan.png"), 1):
        written(tmp_path / name, 1, seed)
    Image.open("scan.png").save("scanned.pdf")
    for suffix in "samehand", "gallery":
        shutil.copy(FIXTURES / f"version-1.{suffix}", f"other.{suffix}")
    for name in "case.csv", "case.calibration", "hands.json":
        shutil.copy("other.samehand", name)
    Path("mine.csv").write_text("questioned,writer,rank,distance,threshold,score,log10_lr,decision,remarks\n")
    Path("mine.json").write_text('{"finding": "my own"}')


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("command", "kept"),
    [
        *(((*IDENTIFY, name), name) for name in ("other.samehand", "other.gallery", "case.csv", "mine.csv")),
        *(((*COMPARE, "--report", name), name) for name in ("scanned.pdf", "mine.json")),
        *(((*COMPARE, "--save", name), name) for name in ("other.samehand", "other.gallery")),
        ((*WIPE, "scan.png"), "scan.png"),
        (("calibrate", "known", "--out", "case.calibration"), "case.calibration"),
        (("validate", "known", "--out", "scanned.pdf"), "scanned.pdf"),
        (("validate", "known", "--out", "mine.pdf"), "mine.json"),
        (("train", "known", "--out", "."), "hands.json"),
    ],
)
def test_another_file_is_kept_with_one_line_and_exit_2(samehand, command, kept):
    before, result = everything(), samehand(*command)
    assert (result.code, result.out, result.err.count("\n")) == (2, "", 1)
    assert result.err.startswith(f"{kept}: ") and "--overwrite" in result.err
    assert everything() == before


@pytest.mark.parametrize(
    "command",
    [
        (*IDENTIFY, "case.csv"),
        (*COMPARE, "--report", "scanned.pdf"),
        (*COMPARE, "--report", "mine.json"),
        (*WIPE, "scan.png"),
    ],
)
def test_overwrite_replaces_it_and_an_earlier_output_needs_no_asking(samehand, command):
    before = Path(command[-1]).read_bytes()
    assert samehand(*command, "--overwrite").code == 0
    assert Path(command[-1]).read_bytes() != before
    assert samehand(*command).code == 0


def test_a_saved_case_always_needs_overwrite(samehand):
    command = *COMPARE, "--save", "new.samehand"
    assert [samehand(*command, *more).code for more in ([], [], ["--overwrite"])] == [0, 2, 0]


def test_a_report_that_was_signed_since_is_kept(samehand):
    assert samehand(*COMPARE, "--report", "r.pdf").code == 0
    with Path("r.pdf").open("ab") as file:
        file.write(b"99 0 obj\n<</Type /Sig>>\nendobj\n%%EOF\n")
    assert samehand(*COMPARE, "--report", "r.pdf").code == 2


@pytest.mark.parametrize(
    "command", [(*IDENTIFY, "known/k.png"), (*COMPARE, "--save", "q.png"), (*WIPE, "q.png")]
)
def test_not_even_overwrite_replaces_an_input(samehand, command):
    before, result = everything(), samehand(*command, "--overwrite")
    assert result.code == 2 and "never overwritten" in result.err and everything() == before


def test_training_may_replace_each_of_its_own_files():
    check_fitted_files(FOLDER, PARTS)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
@pytest.mark.parametrize("command", [(*COMPARE, "--json"), (*IDENTIFY, "-"), ("--help",), ("--version",)])
def test_a_full_disk_under_standard_output_is_one_line_and_exit_2(command):
    command = [sys.executable, "-m", "samehand_app", *command]
    with Path("/dev/full").open("wb") as full:
        result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (result.returncode, result.stderr) == (
        2,
        "Standard output: cannot be written: no space left on device\n",
    )


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
def test_the_exit_code_holds_when_the_message_cannot_be_written_or_nobody_reads_on():
    command, (reading, writing) = [sys.executable, "-m", "samehand_app", "--version"], os.pipe()
    with Path("/dev/full").open("wb") as full:
        assert subprocess.run(command, stdout=full, stderr=full).returncode == 2
    os.close(reading)
    result = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (result.returncode, result.stderr) == (2, b"")
