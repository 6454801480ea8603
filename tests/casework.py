"""Small synthetic cases, shared by the tests of cases, commands, reports and the gallery."""

import json
import zipfile
from functools import cache
from hashlib import sha256

from samehand.cases.calibrations import CalibrationFile
from samehand.cases.case import Case
from samehand.cases.examine import examine
from samehand.cases.log import logged
from samehand.cases.opinions import with_opinion
from samehand.cases.reader import Reader
from samehand.evidence.calibration import example_calibration, shipped_calibration_path
from samehand.ink.anchoring import AnchoredEdits
from samehand.scans.read import scan_from_bytes
from samehand.simulation.synthetic import synthetic_scan

SYNTHETIC = shipped_calibration_path("default", synthetic=True)
READER = Reader()


@cache
def scan(writer, seed, characters=120):
    return synthetic_scan(writer, seed, characters)


def named(name, writer, seed):
    return scan_from_bytes(name, scan(writer, seed).data)


def written(path, writer, seed):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(scan(writer, seed).data)
    return path


def setup():
    return Case(calibration=CalibrationFile(SYNTHETIC.name, example_calibration().data))


def pair(questioned=1, known=1):
    return setup().with_scan(scan(questioned, 1), "questioned").with_scan(scan(known, 2), "known")


def whole_case():
    """Two notes by writer 1 and one by writer 2, against W1 with two samples and W3 with one."""
    case = setup()
    for label, writer, seed in ("Q1", 1, 1), ("Q2", 2, 1), ("Q3", 1, 4):
        case = case.with_scan(named(f"{label}.png", writer, seed), "questioned")
    for label, writer, seed in ("K1-1", 1, 2), ("K1-2", 1, 3), ("K3-1", 3, 2):
        case = case.with_scan(named(f"{label}.png", writer, seed), "known", writer=f"W{writer}")
    return case


def id_of(case, name):
    """Of the writer with this name, or the item with this label."""
    return ({item.label: item.id for item in case.items} | {each.name: each.id for each in case.writers})[
        name
    ]


def asking(case, questioned, against):
    return case.question(id_of(case, questioned), id_of(case, against))


def edited(case, index=0, **edits):
    return case.with_edits(case.pages[index].id, AnchoredEdits(**edits))


def switched(case, index, used=False):
    return case.with_item(case.items[index].id, used=used)


def without(case, index):
    return case.without(case.items[index].id)


def opined(case, conclusion="One writer", question=None, examiner="Examiner A"):
    return with_opinion(case, examiner, conclusion, "", question)


def run(case, question=None):
    return logged(case, examine(case, READER, question=question))


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rezip(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)


def reseal(path, change):
    """Change a case's manifest as someone would who knows the format."""
    parts = members(path)
    manifest = json.loads(parts["case.json"])
    change(manifest)
    text = json.dumps(manifest).encode()
    rezip(path, parts | {"case.json": text, "case.sha256": sha256(text).hexdigest()})
