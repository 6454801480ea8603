"""A calibration and its file.

The file is a header line, the SHA-256 of the figures, and the figures as MessagePack. A lab's own file goes
on with the ink that they were fitted on, from which `samehand.calibration.migration` fits them again for a
new model.
"""

import hashlib
import re
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeVar

import msgspec
import numpy as np

from samehand.errors import InputError
from samehand.evidence import format1
from samehand.evidence.fitted import BALANCES, LEVELS, SHARES, Fitted, Population
from samehand.evidence.ratio import SIGNATURE_TERMS, TERMS
from samehand.files import unreadable, write_file
from samehand.format1.familiarity import Familiarity
from samehand.format1.model import PREFIX
from samehand.measurement.fingerprint import is_current, profile_length
from samehand.methods import NAMES, method_named
from samehand_resources import FOLDER

SUFFIX = ".calibration"
FORMAT = 2
LARGEST = 1 << 30
"""Bytes. The figures take a few million, and the ink of the most pages a few hundred."""
_HEADER = re.compile(rb"SameHand calibration (\d{1,6})(?: (\d{1,10}))?\n")
_DIGEST = hashlib.sha256().digest_size
_Array = tuple[Literal["<f2", "<f4"], tuple[int, ...], bytes]
Stored = TypeVar("Stored")


class OtherModelError(InputError):
    """A calibration was fitted with another model than the installed one."""

    def __init__(self, message: str, calibration: "Calibration | None" = None) -> None:
        super().__init__(message)
        self.calibration = calibration


@dataclass(frozen=True, eq=False)
class Calibration:
    """What turns a distance into a threshold, a likelihood ratio and error rates, for some populations."""

    fitted: Fitted = field(repr=False)
    data: bytes = field(default=b"", repr=False)
    """The file without its ink, as a case keeps it."""
    sha256: str = ""
    """Of `data`."""
    ink: bytes = field(default=b"", repr=False)
    """The rest of the file."""
    familiarity: Familiarity | None = field(default=None, repr=False)
    """Of a format 1 calibration, which must turn away what its model does not know."""

    @property
    def file(self) -> bytes:
        return self.data + self.ink

    @property
    def method(self) -> str:
        return self.fitted.method

    @property
    def measured_by(self) -> str:
        """The name to give to `measure` and `fingerprint`."""
        return PREFIX * bool(self.familiarity) + self.method

    @property
    def population(self) -> str:
        return self.fitted.name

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
    """A test holds it to the shipped model, so no start-up has to."""
    return _parsed(method, _read(shipped_calibration_path(method)))


@cache
def example_calibration(method: str = "default") -> Calibration:
    """For the synthetic writers of the example and the classroom. It says nothing of real writing."""
    return _parsed(method, _read(shipped_calibration_path(method, synthetic=True)))


def load_calibration(path: Path) -> Calibration:
    """Raises `OtherModelError` for one that `samehand.calibration.migration` must fit again."""
    return calibration_from_bytes(str(path), _read(path))


def save_calibration(calibration: Calibration, path: Path) -> None:
    write_file(path, calibration.file)


def calibration_from_fitted(fitted: Fitted, ink: bytes = b"") -> Calibration:
    """Fitted figures, exactly as they will be read from their file."""
    body = msgspec.msgpack.encode(fitted, enc_hook=_packed)
    data = b"SameHand calibration %d %d\n" % (FORMAT, len(body)) + hashlib.sha256(body).digest() + body
    return replace(_parsed(fitted.name, data), ink=ink)


def calibration_from_bytes(name: str, data: bytes) -> Calibration:
    """The calibration in a file's bytes, if it is whole and was fitted for the installed model."""
    return _current(name, _parsed(name, data))


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            start = file.read(64)
            return start + file.read(LARGEST) if _HEADER.match(start) else start
    except OSError as error:
        raise unreadable(path, error) from error


def _parsed(name: str, data: bytes) -> Calibration:
    header = _HEADER.match(data)
    if not header or len(data) > LARGEST:
        raise InputError(f"{name}: is not a SameHand calibration")
    if not 1 <= int(header[1]) <= FORMAT:
        raise InputError(f"{name}: is a calibration of format {int(header[1])}, and needs a newer SameHand")
    start = header.end() + _DIGEST
    end = start + int(header[2]) if header[2] else len(data)
    if hashlib.sha256(memoryview(data)[start:end]).digest() != data[header.end() : start]:
        raise InputError(f"{name}: is damaged: its contents do not match its checksum")

    def decoded(kind: type[Stored]) -> Stored:
        return msgspec.msgpack.decode(memoryview(data)[start:end], type=kind, dec_hook=_unpacked)

    try:
        fitted, familiarity = (
            format1.migrated(decoded(format1.Fitted)) if int(header[1]) == 1 else (decoded(Fitted), None)
        )
    except (msgspec.DecodeError, RecursionError, UnicodeError, ValueError) as error:
        raise InputError(f"{name}: is damaged: {error}") from error
    if fitted.method not in NAMES:
        raise InputError(f"{name}: is for the method {fitted.method[:40]!r}, which this SameHand lacks")
    if not fitted.populations or not all(map(_fits_together, fitted.populations)):
        raise InputError(f"{name}: is damaged: its tables do not fit together")
    return Calibration(
        fitted, data[:end], hashlib.sha256(memoryview(data)[:end]).hexdigest(), data[end:], familiarity
    )


def _current(name: str, calibration: Calibration) -> Calibration:
    if not (calibration.familiarity or is_current(calibration.fitted.fingerprint, calibration.method, False)):
        raise OtherModelError(
            f"{name}: does not match the model; choose the lab's own file, which holds what is needed to "
            "fit it again",
            calibration,
        )
    backgrounds = [each.ratio.background for each in calibration.fitted.populations]
    if any(
        each is not None and each.shape[1] != profile_length(calibration.measured_by) for each in backgrounds
    ):
        raise InputError(f"{name}: is damaged: its profiles are not those of '{calibration.method}'")
    return calibration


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


def _fits_together(population: Population) -> bool:
    tables, model = population.tables, population.ratio
    grid = tables.questioned.size, tables.known.size
    tails = [tail for each in tables.sets for tail in (each.same, each.different) if tail]
    count = len(SIGNATURE_TERMS if population.kind == "signature" else TERMS)
    shapes = [
        (tables.questioned, grid[:1]),
        (tables.known, grid[1:]),
        (tables.bounds, (*grid, 2)),
        (tables.equal_error, grid),
        (tables.quantiles, (*grid, 2, len(SHARES))),
        (tables.parzen, (*grid, len(BALANCES), 3)),
        *([] if tables.two_sample is None else [(tables.two_sample, (grid[0], 2))]),
        *((table, (*grid, len(LEVELS))) for tail in tails for table in (tail.above, tail.effective_n)),
        *((each, (count,)) for each in (model.crossing, model.steepness, model.usual)),
        (model.shrinkage, (2, count)),
    ]
    single = [each for each in tables.sets if not each.several_samples]
    return (
        all(table is not None and table.shape == shape for table, shape in shapes)
        and min(grid) > 1
        and all(bool((np.diff(axis, prepend=0) > 0).all()) for axis in (tables.questioned, tables.known))
        and bool((np.abs(tables.bounds) <= LEVELS[-1]).all())
        and any(each.same for each in single)
        and any(each.different for each in single)
        and all(
            tail.above.min() >= 0 and tail.above.max() <= 1 and tail.effective_n.min() > 0 for tail in tails
        )
        and (
            population.kind == "signature"
            if model.background is None
            else model.background.ndim == 2 and len(model.background) > 2
        )
        and 0.1 <= model.power <= 1 <= model.most_characters
        and 0 <= model.origin < np.inf
        and 1e-9 < model.unit < np.inf
    )
