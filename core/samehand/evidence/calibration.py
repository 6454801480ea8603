"""A calibration and its file: a header line, the SHA-256 of the rest, and the figures as MessagePack."""

import hashlib
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal

import msgspec
import numpy as np

from samehand import ink
from samehand.errors import InputError
from samehand.evidence.checks import familiarity
from samehand.evidence.fitted import BALANCES, LEVELS, SHARES, Fitted, Scale
from samehand.evidence.ratio import TERMS
from samehand.files import unreadable, write_file
from samehand.methods import NAMES, method_named
from samehand_resources import FOLDER

SUFFIX = ".calibration"
FORMAT = 1
LARGEST = 64 << 20
"""Bytes. A calibration with the most background writers takes a few million."""
_HEADER = re.compile(rb"SameHand calibration (\d{1,6})\n")
_DIGEST = hashlib.sha256().digest_size
_Array = tuple[Literal["<f2", "<f4"], tuple[int, ...], bytes]


@dataclass(frozen=True, eq=False)
class Calibration:
    """What turns a distance into a threshold, a likelihood ratio and error rates, for one population."""

    fitted: Fitted = field(repr=False)
    data: bytes = field(repr=False)
    """The file."""
    sha256: str

    @property
    def method(self) -> str:
        return self.fitted.method

    @property
    def measured_by(self) -> str:
        """The name to give to `measure` and `fingerprint`."""
        return self.method

    @property
    def method_version(self) -> str:
        return self.fitted.method_version

    @property
    def population(self) -> str:
        return self.fitted.population

    @property
    def writers(self) -> int:
        return self.fitted.writers

    @property
    def synthetic(self) -> bool:
        return self.fitted.synthetic


def shipped_calibration_path(method: str, synthetic: bool = False) -> Path:
    return FOLDER / "calibrations" / f"{'synthetic-' * synthetic}{method_named(method).name}{SUFFIX}"


@cache
def shipped_calibration(method: str = "default") -> Calibration:
    return load_calibration(shipped_calibration_path(method))


@cache
def example_calibration(method: str = "default") -> Calibration:
    """For the synthetic writers of the example and the classroom. It says nothing of real writing."""
    return load_calibration(shipped_calibration_path(method, synthetic=True))


def load_calibration(path: Path) -> Calibration:
    try:
        with path.open("rb") as file:
            return calibration_from_bytes(str(path), file.read(LARGEST + 1))
    except OSError as error:
        raise unreadable(path, error) from error


def save_calibration(calibration: Calibration, path: Path) -> None:
    write_file(path, calibration.data)


def calibration_from_fitted(fitted: Fitted) -> Calibration:
    """Fitted figures, exactly as they will be read from their file."""
    body = msgspec.msgpack.encode(fitted, enc_hook=_packed)
    data = b"SameHand calibration %d\n" % FORMAT + hashlib.sha256(body).digest() + body
    return calibration_from_bytes(fitted.population, data)


def calibration_from_bytes(name: str, data: bytes) -> Calibration:
    """The calibration in a file's bytes, if it is whole and was fitted for the installed models."""
    header = _HEADER.match(data)
    if not header or len(data) > LARGEST:
        raise InputError(f"{name}: is not a SameHand calibration")
    if int(header[1]) != FORMAT:
        raise InputError(f"{name}: is a calibration of format {int(header[1])}, and needs a newer SameHand")
    body = memoryview(data)[header.end() + _DIGEST :]
    if hashlib.sha256(body).digest() != data[header.end() : header.end() + _DIGEST]:
        raise InputError(f"{name}: is damaged: its contents do not match its checksum")
    try:
        fitted = msgspec.msgpack.decode(body, type=Fitted, dec_hook=_unpacked)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise InputError(f"{name}: is damaged: {error}") from error
    _refuse_other_models(name, fitted)
    if not _fits_together(fitted):
        raise InputError(f"{name}: is damaged: its tables do not fit together")
    return Calibration(fitted, data, hashlib.sha256(data).hexdigest())


def _packed(array: Any) -> _Array:
    """Half precision is kept where the fit chose it."""
    kind: Literal["<f2", "<f4"] = "<f2" if array.dtype == np.float16 else "<f4"
    return kind, array.shape, array.astype(kind).tobytes()


def _unpacked(_: type, packed: object) -> Any:
    kind, shape, data = msgspec.convert(packed, _Array)
    array = np.frombuffer(data, kind).reshape(shape).astype(np.float32)
    if not array.size or not np.isfinite(array).all():
        raise ValueError("a table is empty or holds something other than numbers")
    array.flags.writeable = False
    return array


def _refuse_other_models(name: str, fitted: Fitted) -> None:
    if fitted.method not in NAMES:
        raise InputError(f"{name}: is for the method {fitted.method[:40]!r}, which this SameHand lacks")
    versions = [
        (f"'{fitted.method}'", fitted.method_version, method_named(fitted.method).version),
        ("'default'", fitted.model_version, method_named("default").version),
        ("the ink step", str(fitted.ink_version), str(ink.VERSION)),
    ]
    for what, version, installed in versions:
        if version != installed:
            raise InputError(
                f"{name}: does not match the model: it was fitted for version {version[:40]!r} of {what}, "
                f"and this is {installed!r}; run 'samehand calibrate' again"
            )


def _fits_together(fitted: Fitted) -> bool:
    tables, familiar = fitted.tables, fitted.screen.familiarity
    grid = (tables.amounts.size,) * 2
    tails = tables.same, tables.different
    subspaces = familiar.bearings.network, familiar.bearings.contours
    shapes = [
        (tables.amounts, grid[:1]),
        (tables.bounds, (*grid, 2)),
        (tables.equal_error, grid),
        (tables.parzen, (*grid, len(BALANCES), 3)),
        *([] if tables.two_sample is None else [(tables.two_sample, (grid[0], 2))]),
        *((table, (*grid, len(LEVELS))) for tail in tails for table in (tail.above, tail.pairs)),
        *((tail.quantiles, (*grid, len(SHARES))) for tail in tails),
        *((each.basis, (*each.basis.shape[:1], each.centre.size)) for each in subspaces),
        (familiar.bearings.reversal, subspaces[0].centre.shape),
        (familiar.usual, (familiarity.SIGNALS, familiarity.TERMS)),
        (familiar.deviation, (familiarity.SIGNALS, familiarity.TERMS)),
        (familiar.limits, (2,)),
        (familiar.shared_limits, (2,)),
        (familiar.blends, (2, familiarity.SIGNALS)),
    ]
    return (
        all(table.shape == shape for table, shape in shapes)
        and _is_scale(fitted.scale)
        and _is_scale(fitted.screen.scale)
        and familiar.most_characters >= 1
        and grid[0] > 1
        and bool((np.diff(tables.amounts, prepend=0) > 0).all())
        and bool((np.abs(tables.bounds) <= LEVELS[-1]).all() and (tables.parzen[..., 0] > 0).all())
        and all(tail.above.min() >= 0 and tail.above.max() <= 1 and tail.pairs.min() > 0 for tail in tails)
        and bool(np.isfinite(fitted.screen.two_hands))
    )


def _is_scale(scale: Scale) -> bool:
    return (
        scale.background.ndim == 2
        and len(scale.background) > 2
        and 0.1 <= scale.power <= 1
        and scale.most_characters >= 1
        and 0 <= scale.origin < np.inf
        and 1e-9 < scale.unit < np.inf
        and scale.crossing.shape
        == scale.steepness.shape
        == scale.caution.shape
        == scale.usual.shape
        == (len(TERMS),)
    )
