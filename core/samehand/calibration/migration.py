"""Opening a lab's calibration after the model has changed: it is fitted again from the ink that it holds."""

import hashlib
from contextlib import suppress
from pathlib import Path

import msgspec
from platformdirs import user_cache_path

from samehand.errors import InputError
from samehand.evidence.calibration import (
    Calibration,
    OtherModelError,
    calibration_from_bytes,
    load_calibration,
)
from samehand.files import caching
from samehand.measurement.fingerprint import fingerprint
from samehand.progress import Progress, silent


def open_calibration(path: Path, progress: Progress = silent) -> Calibration:
    """`load_calibration` for any model. The file stays as it is; the new figures are cached."""
    try:
        return load_calibration(path)
    except OtherModelError as error:
        if not (error.calibration and error.calibration.ink):
            raise
        old = error.calibration
    name = hashlib.sha256(old.data + fingerprint(old.method)).hexdigest()[:32]
    kept = user_cache_path("SameHand", False) / "calibrations" / name
    with suppress(OSError, InputError):
        return calibration_from_bytes(str(path), kept.read_bytes())
    calibration = _refitted(old, path, progress)
    with suppress(InputError), caching(kept) as file:
        file.write(calibration.data)
    return calibration


def _refitted(old: Calibration, path: Path, progress: Progress) -> Calibration:
    from samehand.calibration.calibrate import fit_calibration, measured_pages
    from samehand.calibration.variants import Job, Plan, Source

    try:
        sources = msgspec.msgpack.decode(old.ink, type=list[Source])
        signed = {each.corpus for each in sources if each.authorship != "genuine"}
        jobs = [Job(each, None, each.corpus in signed) for each in sources]
        pages = measured_pages(jobs, [old.method], Plan(), progress=progress)[0]
    except (msgspec.DecodeError, ValueError) as error:
        raise InputError(f"{path}: is damaged: the ink that it holds cannot be read") from error
    return fit_calibration(pages, old.population, progress, old.synthetic)
