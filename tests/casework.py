"""Small synthetic cases, shared by the tests of cases, commands, reports and the gallery."""

import json
import zipfile
from functools import cache
from hashlib import sha256

from samehand.cases.case import CalibrationFile, Case
from samehand.cases.examine import examine
from samehand.cases.log import logged
from samehand.cases.reader import Reader
from samehand.evidence.calibration import example_calibration, shipped_calibration_path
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


def run(case):
    return logged(case, examine(case, READER))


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
