"""Every example in the docs is run, on synthetic pages, and every link leads somewhere."""

import re
import shlex
import shutil
from functools import wraps
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest

from samehand.cases.reviews import review_copy
from samehand.cases.store import save_case
from samehand.evidence.calibration import example_calibration, save_calibration
from samehand_app import cli
from tests.casework import opined, pair, scan, written

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SCANS = {
    3: ["questioned.png", "note.jpg", "note1.png", "notes/1.png", "questioned/1.png", "diary/1.png"],
    4: ["other.png", "note2.png", "notes/2.png", "scans/1.png", "a.png", "writers/W4/1.png"],
    5: ["note3.png", "letter.png", "b.pdf"],
}
KNOWN = ["known.png", "letter.pdf", "letter1.png", "letter2.pdf", "known/W3/1.png", "writers/W3/1.png"]
"""By writer 3. A file's content decides its format, so all are PNG."""
PARSED_ONLY = {
    "study": "study",
    "calibrate": "calibrate",
    "validate": "validate",
    "train": "train",
    "self_test": "run_self_test",
}
"""These take minutes or a corpus, and have tests of their own. Each is a module of `cli` and its function."""
SYSTEM_COMMANDS = {"cd", "sha256sum", "tar", "apt-get", "pip"}


def blocks(page, *languages):
    found = re.findall(r"^ *```(\w*)\n(.*?)^ *```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)
    return [code for language, code in found if language in languages]


def command_lines(page):
    """Those of its shell blocks, marked as such or not, as words."""
    plain = [code for code in blocks(page, "") if code.lstrip().startswith(("samehand ", "python"))]
    lines = (line for code in blocks(page, "sh") + plain for line in code.replace("\\\n", " ").splitlines())
    return [words[words[0] == "sudo" :] for line in lines if (words := shlex.split(line, comments=True))]


def samehand_arguments(words):
    """None for another program."""
    if Path(words[0]).name == "samehand":
        return words[1:]
    return words[2:] if words[1:2] == ["packaging/run_app.py"] else None


def pages_with(find):
    return pytest.mark.parametrize("page", list(filter(find, PAGES)), ids=lambda page: page.name)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples")
    for writer, names in SCANS.items():
        for name in names:
            written(folder / name, writer, 1)
    for name in KNOWN:
        written(folder / name, 3, 2)
    save_calibration(example_calibration(), folder / "clerks.calibration")
    case = pair().with_scan(scan(3, 2), "known", writer="W3")
    copy = review_copy(case)
    for question in case.questions():
        case, copy = opined(case, question=question), opined(copy, "Unsure", question, "Examiner B")
    save_case(case, folder / "first.samehand")
    save_case(copy, folder / "reviewed.samehand")
    return folder


@pytest.fixture
def desk(files, tmp_path, monkeypatch):
    """The files that the examples name, in the working directory."""
    monkeypatch.chdir(shutil.copytree(files, tmp_path / "desk"))
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")


@pages_with(lambda page: blocks(page, "python"))
def test_python_examples_run_as_written(page, desk):
    names = {}
    for code in blocks(page, "python"):
        exec(code, names)
    if page.name == "library.md":
        assert names["stored"].distance == pytest.approx(names["finding"].distance)
        assert names["snippet"].characters.count == pytest.approx(25, abs=3)
        assert names["distances"].shape == (1, 1)
        assert names["best"].score == pytest.approx(names["finding"].score)
        assert names["by_ours"].calibration == example_calibration().sha256


@pages_with(command_lines)
def test_shell_examples_run_in_their_order(page, desk, qapp, monkeypatch, capsys):
    for name, function in PARSED_ONLY.items():
        module = import_module(f"samehand_app.cli.{name}")
        monkeypatch.setattr(module, function, wraps(getattr(module, function))(lambda **options: 0))
    monkeypatch.setattr("samehand_app.window.launch.open_window", lambda paths: 0)
    for words in command_lines(page):
        if (arguments := samehand_arguments(words)) is not None:
            assert cli.run(arguments) == 0, (words, capsys.readouterr().err)
        elif words[1:2] == ["-m"]:
            assert find_spec(words[2]), words
        elif words[0] not in SYSTEM_COMMANDS:
            assert (ROOT / words[words[0].startswith("py")]).is_file(), words


def test_every_page_is_in_the_contents():
    contents = (ROOT / "docs/README.md").read_text("utf-8")
    assert [page.name for page in PAGES if f"({page.name})" not in contents] == ["README.md"] * 2


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_page_and_its_heading(page):
    for target, fragment in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if fragment:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert fragment in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
