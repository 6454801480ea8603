"""A gallery's tables in each version, and the way from one to the next."""

import sqlite3

VERSION = 2
_SAMPLES = (
    "CREATE TABLE scans (sha256 TEXT PRIMARY KEY, data BLOB NOT NULL)",
    "CREATE TABLE samples (id INTEGER PRIMARY KEY, writer TEXT NOT NULL, file TEXT NOT NULL,"
    " sha256 TEXT NOT NULL, page INTEGER NOT NULL, edits BLOB NOT NULL, characters REAL NOT NULL,"
    " thumbnail BLOB NOT NULL, UNIQUE (writer, sha256, page))",
    "CREATE INDEX samples_by_scan ON samples (sha256)",
)
_PROFILES = (
    "CREATE TABLE profiles (writer TEXT NOT NULL, method TEXT NOT NULL, brief BLOB NOT NULL,"
    " whole BLOB NOT NULL, PRIMARY KEY (writer, method))"
)
_SINCE_2 = (
    "CREATE TABLE descriptions (sample INTEGER PRIMARY KEY, label TEXT, kind TEXT)",
    "CREATE TABLE fingerprints (method TEXT NOT NULL, sha256 BLOB NOT NULL, data BLOB NOT NULL,"
    " PRIMARY KEY (method, sha256))",
    "CREATE TABLE measurements (sample INTEGER NOT NULL, method TEXT NOT NULL, fingerprint BLOB NOT NULL,"
    " kind TEXT NOT NULL, script TEXT NOT NULL, brief BLOB NOT NULL, whole BLOB NOT NULL,"
    " PRIMARY KEY (sample, method))",
)
TABLES = {1: (*_SAMPLES, _PROFILES), 2: (*_SAMPLES, *_SINCE_2)}


def read_as_current(database: sqlite3.Connection) -> None:
    """Give this connection the tables that its file lacks, empty and in memory. The file stays as it is."""
    if _version(database) == 1:
        database.execute("PRAGMA temp_store = MEMORY")
        for table in _SINCE_2:
            database.execute(table.replace("CREATE", "CREATE TEMP"))


def upgrade(database: sqlite3.Connection) -> None:
    """Within a transaction. Scans and samples stay as they are; version 1's profiles can be made again."""
    if _version(database) == 1:
        for statement in ("DROP TABLE profiles", *_SINCE_2, f"PRAGMA user_version = {VERSION}"):
            database.execute(statement)


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])
