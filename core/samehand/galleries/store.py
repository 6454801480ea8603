"""A gallery as one SQLite file, which keeps its scans so that they can always be measured again."""

import hashlib
import sqlite3
import stat
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import msgspec

from samehand.cases.items import CaseItem, CasePage, label_for
from samehand.cases.manifest import checked_page
from samehand.cases.migration import migrated_page
from samehand.cases.records import new_id
from samehand.errors import InputError
from samehand.files import replacing, unreadable
from samehand.galleries import schema
from samehand.galleries.schema import VERSION
from samehand.ink.anchoring import AnchoredEdits
from samehand.ink.values import Edits
from samehand.measurement.fingerprint import fingerprint, is_current
from samehand.measurement.values import Kind, Measurement
from samehand.scans.read import scan_from_bytes
from samehand.scans.values import Scan

SUFFIX = ".gallery"
APPLICATION = int.from_bytes(b"SHgl")
PATIENCE = 30
"""Seconds to wait for another program that is writing to the same gallery."""
LARGEST_SCAN = 990_000_000
"""Bytes. SQLite takes no row of over a thousand million."""
_SETTINGS = "PRAGMA trusted_schema = OFF; PRAGMA secure_delete = ON; PRAGMA fullfsync = ON"


class Sample(NamedTuple):
    id: int
    file: str
    page: int
    characters: float
    thumbnail: bytes
    """A PNG."""
    chosen_kind: Kind | None
    recognised_kind: Kind | None
    script: str | None
    """These two are None until the sample has been measured."""


@dataclass(frozen=True)
class NewSample:
    page: CasePage
    label: str
    kind: Kind | None
    measurement: Measurement = field(repr=False)
    thumbnail: bytes = field(repr=False)


class Row(NamedTuple):
    """A sample as it is stored, without its scan."""

    id: int
    writer: str
    file: str
    sha256: str
    page: int
    edits: bytes
    label: str | None
    """None for one that format 1 enrolled."""
    kind: Kind | None


class _Anchored(msgspec.Struct):
    """How edits are stored. Those that format 1 enrolled lack the field, and are in the page's pixels."""

    anchored: AnchoredEdits | None = None


_ROWS = (
    "SELECT id, writer, file, sha256, page, edits, label, kind"
    " FROM samples LEFT JOIN descriptions ON sample = id"
)


@dataclass(frozen=True)
class Gallery:
    """A handle that any thread or process may use. Each change is made whole or not at all."""

    path: Path

    @classmethod
    def create(cls, path: Path) -> Self:
        def check() -> None:
            if path.exists():
                raise InputError(f"{path}: is taken, and a new gallery replaces no file; choose another name")

        check()
        with closing(sqlite3.connect(":memory:")) as empty, replacing(path, check) as file:
            empty.execute("PRAGMA auto_vacuum = FULL")
            empty.executescript(";".join(schema.TABLES[VERSION]))
            empty.executescript(f"PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {VERSION}")
            file.write(empty.serialize())
        return cls(path)

    @classmethod
    def open(cls, path: Path) -> Self:
        gallery = cls(path)
        with gallery._connected() as database:
            if database.execute("PRAGMA application_id").fetchone() != (APPLICATION,):
                raise InputError(f"{path}: is not a SameHand gallery")
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise InputError(
                    f"{path}: was saved by a newer SameHand (gallery version {version}); update to open it"
                )
            found = {
                sql for (sql,) in database.execute("SELECT sql FROM main.sqlite_master WHERE sql IS NOT NULL")
            }
        if found != set(
            schema.TABLES.get(version, ())
        ):  # A view or a trigger would be code from the file's sender.
            raise InputError(f"{path}: was altered: its tables are not a gallery's")
        return gallery

    def digest(self) -> str:
        """A hash that changes with the writers and their samples, whichever program changes them."""
        with self._connected() as database:
            rows = database.execute(f"{_ROWS} ORDER BY id")
            return hashlib.sha256(msgspec.msgpack.encode(rows.fetchall())).hexdigest()

    def writers(self) -> dict[str, int]:
        """Each writer's number of samples, by name."""
        with self._connected() as database:
            rows = database.execute("SELECT writer, count(*) FROM samples GROUP BY writer ORDER BY writer")
            return msgspec.convert(dict(rows), dict[str, int])

    def samples(self, writer: str) -> list[Sample]:
        query = (
            "SELECT id, file, page, characters, thumbnail, descriptions.kind, measurements.kind, script,"
            " max(measurements.rowid) FROM samples LEFT JOIN descriptions ON descriptions.sample = id"
            " LEFT JOIN measurements ON measurements.sample = id WHERE writer = ? GROUP BY id ORDER BY id"
        )
        with self._connected() as database:
            return msgspec.convert([row[:-1] for row in database.execute(query, (writer,))], list[Sample])

    def rows(self, writer: str | None = None) -> list[Row]:
        """One writer's samples, or all."""
        where, values = ("", ()) if writer is None else ("WHERE writer = ?", (writer,))
        with self._connected() as database:
            rows = database.execute(f"{_ROWS} {where} ORDER BY writer, id", values)
            return msgspec.convert(rows.fetchall(), list[Row])

    def items(self, rows: Sequence[Row]) -> list[CaseItem]:
        """Samples as new items for a case, each checked against its hash."""
        with self._connected() as database:

            @cache
            def scan(name: str, sha256: str) -> Scan:
                query = "SELECT CAST(data AS BLOB) FROM scans WHERE sha256 = ?"
                found = database.execute(query, (sha256,)).fetchone()
                if not found or hashlib.sha256(found[0]).hexdigest() != sha256:
                    where = f"{name} of {rows[0].writer}"
                    raise InputError(f"{self.path}: is damaged: {where} does not match its SHA-256")
                return scan_from_bytes(name, bytes(found[0]), admitted=True)

            pages = [_page(row, scan(row.file, row.sha256)) for row in rows]
        return [
            CaseItem(label=row.label or label_for([page]), pages=(page,), kind=row.kind)
            for row, page in zip(rows, pages, strict=True)
        ]

    def add(self, writer: str, samples: Sequence[NewSample], method: str) -> int:
        """Give a writer, new or not, those of the samples that the writer lacks; returns how many.

        A writer holds a page once. If it comes again with a kind, that kind is taken.
        """
        added = 0
        with self._changing() as database:
            for sample in samples:
                page, scan = sample.page, sample.page.scan
                check_scan_size(scan.name, len(scan.data))
                edits = msgspec.json.encode(_Anchored(page.edits))
                database.execute("INSERT OR IGNORE INTO scans VALUES (?, ?)", (scan.sha256, scan.data))
                values = writer, scan.name, scan.sha256, page.number, edits
                inserted = database.execute(
                    "INSERT OR IGNORE INTO samples VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
                    (*values, sample.measurement.characters, sample.thumbnail),
                ).rowcount
                query = "SELECT id FROM samples WHERE writer = ? AND sha256 = ? AND page = ?"
                (key,) = database.execute(query, (writer, *page.image)).fetchone()
                if inserted:
                    added += 1
                    database.execute("INSERT INTO descriptions VALUES (?, ?, NULL)", (key, sample.label))
                    _keep(database, Row(key, *values, None, None), method, sample.measurement)
                if sample.kind:
                    _set_kind(database, key, sample.kind)
        return added

    def set_kind(self, sample_id: int, kind: Kind | None) -> None:
        """Override a sample's recognised kind, or with None go back to it."""
        with self._changing() as database:
            _set_kind(database, sample_id, kind)

    def remove(self, writer: str, sample_ids: Sequence[int] | None = None) -> None:
        """Erase some of a writer's samples, or all. A writer with none left is gone."""
        with self._changing() as database:
            held = dict(database.execute("SELECT id, sha256 FROM samples WHERE writer = ?", (writer,)))
            if not held:
                raise InputError(f"{self.path}: has no writer '{writer}'")
            for key in held.keys() if sample_ids is None else held.keys() & sample_ids:
                database.execute("DELETE FROM samples WHERE id = ?", (key,))
                for table in "descriptions", "measurements":
                    database.execute(f"DELETE FROM {table} WHERE sample = ?", (key,))
                unused = "NOT EXISTS (SELECT 1 FROM samples WHERE sha256 = :scan)"
                database.execute(f"DELETE FROM scans WHERE sha256 = :scan AND {unused}", {"scan": held[key]})

    def briefs(self, rows: Sequence[Row], method: str) -> dict[int, Measurement]:
        """By sample, the brief measurements that are undamaged and are what would be made now."""
        by_id, found = {row.id: row for row in rows}, {}
        with self._connected() as database:
            unsealed = _unsealer(database, method)
            query = "SELECT sample, fingerprint, CAST(brief AS BLOB) FROM measurements WHERE method = ?"
            for key, made_by, sealed in database.execute(query, (method,)):
                if key in by_id and (brief := unsealed(by_id[key], made_by, sealed)):
                    found[key] = brief
        return found

    def wholes(self, rows: Sequence[Row], method: str) -> dict[int, Measurement]:
        """`briefs`, in full."""
        query = "SELECT fingerprint, CAST(whole AS BLOB) FROM measurements WHERE sample = ? AND method = ?"
        with self._connected() as database:
            unsealed = _unsealer(database, method)
            stored = ((row, database.execute(query, (row.id, method)).fetchone()) for row in rows)
            return {row.id: whole for row, found in stored if found and (whole := unsealed(row, *found))}

    def keep(self, measurements: Mapping[Row, Measurement], method: str) -> None:
        """Store the measurements of those samples that are still there."""
        with self._changing() as database:
            for row, measurement in measurements.items():
                held = database.execute(f"{_ROWS} WHERE id = ?", (row.id,)).fetchone()
                if held and _source(Row(*held)) == _source(row):
                    _keep(database, row, method, measurement)

    @contextmanager
    def _changing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, in which a gallery of format 1 is first brought up to date."""
        with self._connected(changing=True) as database:
            database.execute("BEGIN IMMEDIATE")
            schema.upgrade(database)
            yield database

    @contextmanager
    def _connected(self, changing: bool = False) -> Iterator[sqlite3.Connection]:
        """Only SQLite may open the file: closing it by any other way cancels this process's locks on it."""
        try:
            if not stat.S_ISREG(self.path.stat().st_mode):  # Connecting would make a missing one.
                raise InputError(f"{self.path}: is not a SameHand gallery")
            with closing(sqlite3.connect(self.path, PATIENCE)) as database, database:
                database.executescript(_SETTINGS)
                if not changing:
                    schema.read_as_current(database)
                yield database
        except OSError as error:
            raise unreadable(self.path, error) from error
        except (sqlite3.OperationalError, sqlite3.DataError) as error:
            raise InputError(f"{self.path}: cannot be used: {error}") from error
        except (sqlite3.DatabaseError, msgspec.DecodeError, UnicodeDecodeError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
                raise InputError(f"{self.path}: is not a SameHand gallery") from error
            raise InputError(f"{self.path}: is damaged or cut off; use another copy") from error


def check_scan_size(name: object, size: int) -> None:
    if size > LARGEST_SCAN:
        raise InputError(
            f"{name}: is too large for a gallery: {size / 1e6:,.0f} MB, where the limit is "
            f"{LARGEST_SCAN / 1e6:,.0f} MB; enrol a compressed copy"
        )


def _page(row: Row, scan: Scan) -> CasePage:
    if (edits := msgspec.json.decode(row.edits, type=_Anchored).anchored) is not None:
        return checked_page(new_id(), scan, row.page, edits)
    return migrated_page(new_id(), scan, row.page, msgspec.json.decode(row.edits, type=Edits))


def _set_kind(database: sqlite3.Connection, key: int, kind: Kind | None) -> None:
    database.execute(
        "INSERT INTO descriptions SELECT id, NULL, :kind FROM samples WHERE id = :key"
        " ON CONFLICT (sample) DO UPDATE SET kind = :kind",
        {"key": key, "kind": kind},
    )


def _keep(database: sqlite3.Connection, row: Row, method: str, measurement: Measurement) -> None:
    made_by = fingerprint(method)
    name = hashlib.sha256(made_by).digest()
    database.execute("INSERT OR REPLACE INTO fingerprints VALUES (?, ?, ?)", (method, name, made_by))
    forms = (msgspec.msgpack.encode(form) for form in (measurement.brief(), measurement))
    database.execute(
        "INSERT OR REPLACE INTO measurements VALUES (?, ?, ?, ?, ?, ?, ?)",
        (
            row.id,
            method,
            name,
            measurement.kind,
            measurement.script,
            *(_seal(row, name, f) + f for f in forms),
        ),
    )


def _unsealer(database: sqlite3.Connection, method: str) -> Callable[[Row, bytes, bytes], Measurement | None]:
    """Gives a stored measurement if it is undamaged, of that sample, and by a model that is still current."""
    stored = database.execute("SELECT CAST(data AS BLOB) FROM fingerprints WHERE method = ?", (method,))
    current = {hashlib.sha256(data).digest() for (data,) in stored.fetchall() if is_current(data, method)}

    def unsealed(row: Row, made_by: bytes, sealed: bytes) -> Measurement | None:
        seal, form = sealed[:_SEAL], sealed[_SEAL:]
        try:
            return (
                _measurements.decode(form)
                if made_by in current and seal == _seal(row, made_by, form)
                else None
            )
        except msgspec.DecodeError:
            return None

    return unsealed


_measurements = msgspec.msgpack.Decoder(Measurement)
_SEAL = hashlib.sha256().digest_size


def _source(row: Row) -> bytes:
    return msgspec.msgpack.encode((row.sha256, row.page, row.edits))


def _seal(row: Row, made_by: bytes, form: bytes) -> bytes:
    return hashlib.sha256(_source(row) + made_by + form).digest()
