import re
from pathlib import Path

import pytest

from samehand.evidence.calibration import example_calibration, save_calibration
from samehand.simulation.synthetic import synthetic_scan

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_library_page_runs_as_written(tmp_path, monkeypatch):
    for name, writer, seed in ("questioned.png", 3, 0), ("known.png", 3, 1), ("other.png", 4, 1):
        (tmp_path / name).write_bytes(synthetic_scan(writer, seed, 150).data)
    save_calibration(example_calibration(), tmp_path / "clerks.calibration")
    monkeypatch.chdir(tmp_path)
    names = {}
    for code in re.findall(r"```python\n(.*?)```", (ROOT / "docs/library.md").read_text("utf-8"), re.DOTALL):
        exec(code, names)
    assert names["stored"].distance == pytest.approx(names["finding"].distance)
    assert names["snippet"].characters.count == pytest.approx(25, abs=3)
    assert names["distances"].shape == (1, 1)
    assert names["best"].score == pytest.approx(names["finding"].score)
    assert names["by_ours"].calibration == example_calibration().sha256


def test_every_page_is_in_the_contents_and_only_the_library_page_has_code():
    contents = (ROOT / "docs/README.md").read_text("utf-8")
    assert [page.name for page in PAGES if f"({page.name})" not in contents] == ["README.md"] * 2
    assert [page.name for page in PAGES if "```python" in page.read_text("utf-8")] == ["library.md"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_page_and_its_heading(page):
    for target, fragment in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if fragment:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert fragment in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
