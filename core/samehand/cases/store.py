"""A case as one file: a zip of JSON and of the original bytes, sealed by hashes.

Opening reads named members into memory and decodes them to typed values. Nothing is unpacked or run.
"""

import hashlib
import zipfile
import zlib
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from sys import float_info
from typing import BinaryIO

import msgspec
from msgspec import Struct

from samehand.cases.calibrations import CalibrationFile
from samehand.cases.case import Case
from samehand.cases.entries import Erasure, LogLine, Overview, Run
from samehand.cases.log import scans_named
from samehand.cases.manifest import FORMAT, VERSION, Header, Manifest, case_of, manifest_of
from samehand.cases.migration import Format1Manifest, migrated_case
from samehand.cases.records import KeptReport
from samehand.errors import InputError, OccupiedError
from samehand.files import replacing, unreadable
from samehand.methods import NAMES
from samehand.outputs import holds_anything
from samehand.scans.read import scan_from_bytes

SUFFIX = ".samehand"
MANIFEST, SEAL, LOG, EVIDENCE = "case.json", "case.sha256", "runs.jsonl", "evidence/"
SWELL = 30
"""How many times its own size a file may unpack to. A saved case is not compressed at all."""
_DAMAGE = zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError


class _Record(Struct):
    """What a save of any version has on record."""

    log: str
    reports: tuple[KeptReport, ...] = ()


class _Altered(Exception):
    """A part of the file does not agree with another."""


def is_case(path: Path) -> bool:
    """Whether a file is meant as a case, by its name or by how it starts."""
    try:
        with path.open("rb") as file:
            start = file.read(64)
    except OSError:
        start = b""
    return path.suffix.lower() == SUFFIX or (start.startswith(b"PK") and MANIFEST.encode() in start)


def save_case(case: Case, path: Path, *, overwrite: bool = False) -> None:
    """Replace `path` in one step: after a kill or a full disk it is the earlier save or this one.

    Unless told to `overwrite`, it raises `OccupiedError` rather than erase what this case has not seen:
    another file, another case, or a later save of this one from elsewhere.
    """

    def check() -> None:
        if not overwrite:
            check_save(case, path)

    check()
    with replacing(path, check) as file:
        revision = write_archive(case, file, evidence_of(case))
    case.seen.add(revision)


def check_save(case: Case, path: Path) -> None:
    """Raises `OccupiedError` if the file holds anything that saving `case` there would lose."""
    if not holds_anything(path):
        return
    try:
        with zipfile.ZipFile(path) as archive:
            text = _member(archive, MANIFEST)
    except OSError as error:
        raise unreadable(path, error) from error
    except (_Altered, *_DAMAGE):
        raise OccupiedError(f"{path}: is not a case, so it is not overwritten; choose another name") from None
    if _sha256(text) not in case.seen or not _has_all_of(case, msgspec.json.decode(text, type=_Record)):
        raise OccupiedError(
            f"{path}: holds work that this case has not seen, so it is not overwritten; choose another name"
        )


def _has_all_of(case: Case, saved: _Record) -> bool:
    return saved.log in ("", *(line.sha256 for line in case.log)) and set(saved.reports) <= set(case.reports)


def evidence_of(case: Case) -> dict[str, bytes]:
    """The bytes of every scan, calibration and report that the case or its log names, by hash."""
    own = {case.calibration.sha256: case.calibration.data} if case.calibration else {}
    return {**case.evidence, **own, **{page.scan.sha256: page.scan.data for page in case.pages}}


def holds_original(case: Case, path: Path) -> bool:
    """Whether the file at `path` is, byte for byte, one of the case's scans or calibrations."""
    reports = {report.sha256 for report in case.reports}
    evidence = {sha256: data for sha256, data in evidence_of(case).items() if sha256 not in reports}
    try:
        alike = path.is_file() and path.stat().st_size in map(len, evidence.values())
        return alike and _sha256(path.read_bytes()) in evidence
    except OSError:
        return False


def write_archive(case: Case, file: BinaryIO, evidence: Mapping[str, bytes]) -> str:
    """Returns the revision: the manifest's hash, which stands for all else because that names it by hash."""
    text = msgspec.json.format(msgspec.json.encode(manifest_of(case)))
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(MANIFEST, text)
        archive.writestr(SEAL, _sha256(text))
        archive.writestr(LOG, b"".join(line + b"\n" for line in case.log))
        for sha256, data in evidence.items():
            archive.writestr(EVIDENCE + sha256, data)
    return _sha256(text)


def open_case(path: Path, fetch: Callable[[str], bytes] | None = None) -> Case:
    """The case in a file, with every hash checked. `fetch` gives evidence that is kept outside it."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise unreadable(path, error) from error
    with file:
        try:
            if file.read(2) != b"PK":
                raise InputError("is not a SameHand case")
            with zipfile.ZipFile(file) as archive:
                if sum(member.file_size for member in archive.infolist()) > SWELL * path.stat().st_size:
                    raise _Altered("it unpacks to far more than its size")
                return _case(archive, fetch or (lambda sha256: _member(archive, EVIDENCE + sha256)))
        except InputError as error:
            raise InputError(f"{path}: {error}") from error
        except (_Altered, msgspec.DecodeError, RecursionError) as error:
            raise InputError(f"{path}: was altered after it was saved: {error}") from error
        except (OSError, *_DAMAGE) as error:
            raise InputError(f"{path}: is damaged or cut off; use another copy") from error


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    try:
        member = archive.getinfo(name)
    except KeyError:
        raise _Altered(f"its part {name} is missing") from None
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile(name)
    with archive.open(member) as file:
        return file.read(member.file_size + 1)


def _manifest(archive: zipfile.ZipFile) -> Manifest | Format1Manifest:
    if not {MANIFEST, SEAL} & set(archive.namelist()):
        raise InputError("is not a SameHand case")
    text = _member(archive, MANIFEST)
    header = msgspec.json.decode(text, type=Header)
    if header.format != FORMAT:
        raise InputError("is not a SameHand case")
    if header.version > VERSION:
        raise InputError(f"was saved by a newer SameHand (case version {header.version}); update to open it")
    if _member(archive, SEAL) != _sha256(text).encode():
        raise _Altered("its edits and notes do not match their hash")
    if header.version == 1:
        return msgspec.json.decode(text, type=Format1Manifest)
    return msgspec.json.decode(text, type=Manifest)


def _case(archive: zipfile.ZipFile, fetch: Callable[[str], bytes]) -> Case:
    manifest = _manifest(archive)
    if manifest.settings.method not in NAMES:
        raise InputError(f"uses the method {manifest.settings.method[:40]!r}, which this SameHand lacks")
    log = _log(archive, manifest.log)
    checked: dict[str, bytes] = {}

    def original(name: str, sha256: str) -> bytes:
        if sha256 not in checked:
            checked[sha256] = fetch(sha256)
            if _sha256(checked[sha256]) != sha256:
                raise _Altered(f"{name} does not match its SHA-256")
        return checked[sha256]

    named: dict[str, str] = {}
    for entry in (line.entry for line in log):
        named |= dict(scans_named(entry))
        if isinstance(entry, Run | Overview):
            named[entry.calibration.sha256] = entry.calibration.name
        elif isinstance(entry, Erasure):
            named.pop(entry.sha256, None)
    scans = cache(lambda name, sha256: scan_from_bytes(name, original(name, sha256), admitted=True))
    own = manifest.calibration
    calibration = CalibrationFile(own.name, original(own.name, own.sha256)) if own else None
    if isinstance(manifest, Format1Manifest):
        case = migrated_case(manifest, log, scans, calibration)
    else:
        case = case_of(manifest, scans, calibration)
    named |= {report.sha256: report.file for report in case.reports}
    evidence = {sha256: original(name, sha256) for sha256, name in named.items()}
    return replace(case, log=log, evidence=evidence, seen={_member(archive, SEAL).decode()})


def _log(archive: zipfile.ZipFile, head: str) -> tuple[LogLine, ...]:
    log = tuple(map(LogLine, _member(archive, LOG).splitlines()))
    entries = [line.entry for line in log]
    if ["", *(line.sha256 for line in log)] != [*(entry.previous for entry in entries), head]:
        raise _Altered("its log of runs does not match its hashes")
    ratios = [each.finding.log10_lr for each in entries if isinstance(each, Run)]
    ratios += [sample.log10_lr for each in entries if isinstance(each, Run) for sample in each.samples]
    ratios += [cell.log10_lr for each in entries if isinstance(each, Overview) for cell in each.cells]
    if any(abs(ratio or 0) > float_info.max_10_exp / 2 for ratio in ratios):
        raise _Altered("its log holds a likelihood ratio that no calibration gives")
    return log


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
