import hashlib
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from unittest.mock import Mock

import pytest
from packaging.requirements import Requirement

PACKAGING = Path(__file__).parents[2] / "packaging"
PROJECT = tomllib.loads((PACKAGING.parent / "pyproject.toml").read_text("utf-8"))["project"]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux leaves libraries to the system")


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """A system that lacks three libraries, and whose package manager only notes what it is asked."""
    lacking = "".join(
        f"\t{name} => not found\n" for name in ["libEGL.so.1", "libdbus-1.so.3", "libxcb-cursor.so.0"]
    )
    programs = {
        "ldd": f"printf '\tlibc.so.6 => /lib/libc.so.6 (0x1)\n{lacking}'",
        "apt-get": f'echo "$@" >>"{tmp_path}/asked"',
        "sudo": "exit 1",
    }
    for name, body in programs.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    return tmp_path


@on_linux
def test_root_gets_qts_missing_libraries_installed(script, machine, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    script("system_libraries").provide_qt_libraries(machine)
    assert (machine / "asked").read_text().endswith(" libdbus-1-3 libegl1 libxcb-cursor0\n")


@on_linux
@pytest.mark.parametrize(
    ("manager", "line"),
    [
        ("apt-get", "sudo apt-get update -qq && sudo apt-get install .* libdbus-1-3 libegl1 libxcb-cursor0"),
        ("dnf", re.escape("sudo dnf install -y 'libEGL.so.1()(64bit)'")),
        ("unknown", "libEGL.so.1 libdbus-1.so.3 libxcb-cursor.so.0"),
    ],
)
def test_anyone_else_gets_the_line_to_run(script, machine, monkeypatch, manager, line):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    (machine / "apt-get").rename(machine / manager)
    with pytest.raises(SystemExit, match=line):
        script("system_libraries").provide_qt_libraries(machine)
    assert not (machine / "asked").exists()


def test_every_dependency_declares_a_licence_that_suits_an_mit_program(script):
    notices = script("notices")
    licences = {package.name: notices.licence_name(package) for package in notices.dependencies()}
    assert {"numpy", "shiboken6"} <= licences.keys()
    suitable = re.compile(r"MIT|BSD|Apache|ISC|PSF|Python Software|LGPL|MPL|Unlicense")
    assert not {name: licence for name, licence in licences.items() if not suitable.search(licence)}


def test_the_bundle_leaves_out_what_the_notices_do_not_cover(script):
    strangers = set(script("notices").strangers())
    assert {"pytest", "hypothesis"} <= strangers
    assert strangers.isdisjoint({"cv2", "PIL", "PySide6", "shiboken6", "docx", "lxml", "samehand_app"})


def test_the_notices_carry_the_licence_texts(script):
    text = script("notices").notices([])
    for words in ["NumPy Developers", "PDFium Authors", "GNU LESSER GENERAL PUBLIC LICENSE"]:
        assert words in text


def test_the_notices_own_up_to_the_gpl_encoder_that_comes_with_the_heic_decoder(script):
    notices = script("notices")
    files = [file.name for package in notices.dependencies() for file in package.files]
    assert any("x265" in name for name in files), "if it is gone, the bundle need not be under the GPL"
    with_encoder, without = notices.notices(["libx265-217.dll"]), notices.notices(["libicuuc.so.73"])
    assert "as a whole is therefore passed on under the\nGNU General" in with_encoder
    assert re.search(r"Source code: \S+x265", with_encoder)
    assert "Version 2, June 1991" in with_encoder
    assert "as a whole is therefore" not in without
    assert "ICU, which comes with Qt" in without


def test_windows_gets_no_qt_that_has_dropped_windows_10():
    wanted = [each for each in map(Requirement, PROJECT["dependencies"]) if each.name.startswith("PySide6")]
    wanted = [each for each in wanted if not each.marker or each.marker.evaluate({"sys_platform": "win32"})]
    allowed = [all(version in each.specifier for each in wanted) for version in ("6.12.9", "6.13.0")]
    assert allowed == [True, False]


def test_every_dependency_states_a_floor_that_can_be_tried(script):
    floors = script("try_floors").floors
    assert floors(["numpy>=2.0", "Qt-Parts>=6.12.1,<6.13; os_name == 'nt'"]) == [
        "numpy==2.0",
        "Qt-Parts==6.12.1; os_name == 'nt'",
    ]
    assert all("==" in floor for floor in floors(PROJECT["dependencies"]))
    with pytest.raises(SystemExit, match="rich"):
        floors(["rich"])


def test_the_set_up_takes_the_pythons_that_the_project_does(script, monkeypatch):
    environment = script("environment")
    (_, oldest), (_, newest) = environment.OLDEST_PYTHON, environment.NEWEST_PYTHON
    assert PROJECT["requires-python"] == f">=3.{oldest},<3.{newest + 1}"
    for minor in (oldest - 1, newest + 1):
        monkeypatch.setattr(environment, "sys", Mock(version_info=(3, minor, 0), version="x", exit=sys.exit))
        with pytest.raises(SystemExit, match=f"3.{oldest} to 3.{newest}"):
            environment.prepare()


def test_checksums_name_files_from_the_listings_folder(script, tmp_path):
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner" / "a b").write_bytes(b"ink")
    script("checksums").write_checksums(tmp_path / "SUMS", [tmp_path / "inner" / "a b"])
    assert (tmp_path / "SUMS").read_text() == f"{hashlib.sha256(b'ink').hexdigest()}  inner/a b\n"


@on_linux
def test_the_menu_entry_points_at_the_folder(tmp_path):
    folder = tmp_path / "lab tools 100%"
    shutil.copytree(PACKAGING / "bundle", folder)
    subprocess.run(
        ["sh", folder / "add-to-menu.sh"], env={**os.environ, "XDG_DATA_HOME": str(tmp_path)}, check=True
    )
    entry = (tmp_path / "applications" / "samehand.desktop").read_text()
    assert re.findall("^Exec=.*", entry, re.MULTILINE) == [f'Exec="{tmp_path}/lab tools 100%%/samehand" %F']
