"""A gallery as one SQLite file, which keeps its scans so that they can always be measured again."""

import hashlib
import sqlite3
import stat
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

import msgspec

from samehand.cases.case import CasePage
from samehand.cases.records import PageRecord
from samehand.cases.store import pages_of
from samehand.errors import InputError
from samehand.files import replacing, unreadable
from samehand.ink.values import Edits

SUFFIX = ".gallery"
VERSION = 1
APPLICATION = int.from_bytes(b"SHgl")
PATIENCE = 30
"""Seconds to wait for another program that is writing to the same gallery."""
LARGEST_SCAN = 990_000_000
"""Bytes. SQLite takes no row of over a thousand million."""
_SETTINGS = "PRAGMA trusted_schema = OFF; PRAGMA secure_delete = ON; PRAGMA fullfsync = ON"
TABLES = (
    "CREATE TABLE scans (sha256 TEXT PRIMARY KEY, data BLOB NOT NULL)",
    "CREATE TABLE samples (id INTEGER PRIMARY KEY, writer TEXT NOT NULL, file TEXT NOT NULL,"
    " sha256 TEXT NOT NULL, page INTEGER NOT NULL, edits BLOB NOT NULL, characters REAL NOT NULL,"
    " thumbnail BLOB NOT NULL, UNIQUE (writer, sha256, page))",
    "CREATE INDEX samples_by_scan ON samples (sha256)",
    "CREATE TABLE profiles (writer TEXT NOT NULL, method TEXT NOT NULL, brief BLOB NOT NULL,"
    " whole BLOB NOT NULL, PRIMARY KEY (writer, method))",
)


class Sample(NamedTuple):
    id: int
    file: str
    page: int
    characters: float
    thumbnail: bytes
    """A PNG."""


@dataclass(frozen=True)
class NewSample:
    page: CasePage
    characters: float
    thumbnail: bytes = field(repr=False)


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
            empty.executescript(";".join(TABLES))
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
                sql for (sql,) in database.execute("SELECT sql FROM sqlite_master WHERE sql IS NOT NULL")
            }
        if found != set(TABLES):  # A view or a trigger would be code from the file's sender.
            raise InputError(f"{path}: was altered: its tables are not a gallery's")
        return gallery

    def digest(self) -> str:
        """A hash that changes with the writers and their samples, whichever program changes them."""
        with self._connected() as database:
            rows = database.execute("SELECT writer, file, sha256, page, edits FROM samples ORDER BY id")
            return hashlib.sha256(msgspec.msgpack.encode(rows.fetchall())).hexdigest()

    def writers(self) -> dict[str, int]:
        """Each writer's number of samples, by name."""
        with self._connected() as database:
            rows = database.execute("SELECT writer, count(*) FROM samples GROUP BY writer ORDER BY writer")
            return msgspec.convert(dict(rows), dict[str, int])

    def samples(self, writer: str) -> list[Sample]:
        with self._connected() as database:
            query = "SELECT id, file, page, characters, thumbnail FROM samples WHERE writer = ? ORDER BY id"
            return msgspec.convert(database.execute(query, (writer,)).fetchall(), list[Sample])

    def pages(self, writer: str) -> tuple[CasePage, ...]:
        """A writer's samples as known pages, each checked against its hash."""
        with self._connected() as database:

            def original(name: str, sha256: str) -> bytes:
                row = database.execute(
                    "SELECT CAST(data AS BLOB) FROM scans WHERE sha256 = ?", (sha256,)
                ).fetchone()
                if not row or hashlib.sha256(row[0]).hexdigest() != sha256:
                    raise InputError(
                        f"{self.path}: is damaged: {name} of {writer} does not match its SHA-256"
                    )
                return bytes(row[0])

            query = "SELECT id, file, sha256, page, edits FROM samples WHERE writer = ? ORDER BY id"
            rows = database.execute(query, (writer,)).fetchall()
            records = tuple(
                PageRecord(
                    id=key, file=file, sha256=sha256, number=number, role="known", edits=_edits.decode(edits)
                )
                for key, file, sha256, number, edits in msgspec.convert(
                    rows, list[tuple[int, str, str, int, bytes]]
                )
            )
            return pages_of(records, original)

    def add(self, writer: str, samples: Sequence[NewSample]) -> int:
        """Give a writer, new or not, those of the samples that the writer lacks; returns how many."""
        added = 0
        with self._connected() as database:
            for sample in samples:
                scan, edits = sample.page.scan, msgspec.json.encode(sample.page.edits)
                check_scan_size(scan.name, len(scan.data))
                database.execute("INSERT OR IGNORE INTO scans VALUES (?, ?)", (scan.sha256, scan.data))
                row = (
                    writer,
                    scan.name,
                    scan.sha256,
                    sample.page.number,
                    edits,
                    sample.characters,
                    sample.thumbnail,
                )
                insert = "INSERT OR IGNORE INTO samples VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)"
                added += database.execute(insert, row).rowcount
            if added:
                database.execute("DELETE FROM profiles WHERE writer = ?", (writer,))
        return added

    def remove(self, writer: str, sample_ids: Sequence[int] | None = None) -> None:
        """Erase some of a writer's samples, or all. A writer with none left is gone."""
        with self._connected() as database:
            held = dict(database.execute("SELECT id, sha256 FROM samples WHERE writer = ?", (writer,)))
            if not held:
                raise InputError(f"{self.path}: has no writer '{writer}'")
            for key in held.keys() if sample_ids is None else held.keys() & sample_ids:
                database.execute("DELETE FROM samples WHERE id = ?", (key,))
                unused = "NOT EXISTS (SELECT 1 FROM samples WHERE sha256 = :scan)"
                database.execute(f"DELETE FROM scans WHERE sha256 = :scan AND {unused}", {"scan": held[key]})
            database.execute("DELETE FROM profiles WHERE writer = ?", (writer,))

    def briefs(self, method: str, stamp: str) -> Iterator[tuple[str, bytes]]:
        """Each writer with the brief form of the measurement made under `stamp`, where that is undamaged."""
        with self._connected() as database:
            query = "SELECT writer, CAST(brief AS BLOB) FROM profiles WHERE method = ?"
            for writer, sealed in database.execute(query, (method,)):
                if brief := _unsealed(stamp, writer, sealed):
                    yield writer, brief

    def whole(self, writer: str, method: str, stamp: str) -> bytes | None:
        with self._connected() as database:
            query = "SELECT CAST(whole AS BLOB) FROM profiles WHERE writer = ? AND method = ?"
            row = database.execute(query, (writer, method)).fetchone()
            return _unsealed(stamp, writer, row[0]) if row else None

    def keep_profile(
        self, writer: str, method: str, stamp: str, forms: tuple[bytes, bytes], of: Sequence[CasePage]
    ) -> None:
        """Store the brief and the whole measurement of the pages `of`, if they are still the writer's."""
        with self._connected() as database:
            database.execute("BEGIN IMMEDIATE")
            query = "SELECT sha256, page, edits FROM samples WHERE writer = ? ORDER BY id"
            held = [
                (sha256, page, _edits.decode(edits))
                for sha256, page, edits in database.execute(query, (writer,))
            ]
            if held == [(page.scan.sha256, page.number, page.edits) for page in of]:
                row = writer, method, *(_seal(stamp, writer, form) + form for form in forms)
                database.execute("INSERT OR REPLACE INTO profiles VALUES (?, ?, ?, ?)", row)

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        """Only SQLite may open the file: closing it by any other way cancels this process's locks on it."""
        try:
            if not stat.S_ISREG(self.path.stat().st_mode):  # Connecting would make a missing one.
                raise InputError(f"{self.path}: is not a SameHand gallery")
            with closing(sqlite3.connect(self.path, PATIENCE)) as database, database:
                database.executescript(_SETTINGS)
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


def writer_name(typed: str) -> str:
    """A name as it is stored: one spelling, however the keyboard or the file system composed its accents."""
    name = unicodedata.normalize("NFC", " ".join(typed.encode(errors="replace").decode().split()))
    if not name:
        raise InputError("A writer needs a name")
    return name


_edits = msgspec.json.Decoder(Edits)


def _seal(stamp: str, writer: str, writing: bytes) -> bytes:
    return hashlib.sha256(f"{stamp}\0{writer}\0".encode() + writing).digest()


def _unsealed(stamp: str, writer: str, sealed: bytes | None) -> bytes | None:
    seal, writing = (sealed[:32], sealed[32:]) if sealed else (b"", b"")
    return writing if seal == _seal(stamp, writer, writing) else None
