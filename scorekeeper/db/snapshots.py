"""Consistent copies of a SQLite database."""

import os
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import URL, make_url

from scorekeeper.db.engine import LOCK_WAIT_SECONDS
from scorekeeper.db.records import new_key

_SIGNATURE = b"SQLite format 3\0"


def database_file(url: str | URL) -> Path | None:
    """None for a database that is not a SQLite file."""
    url = make_url(url)
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        return None
    return Path(str(url.database)).resolve()


def is_database(path: Path) -> bool:
    """Not for the live database: closing any handle on a file drops this process's locks on it."""
    with path.open("rb") as file:
        return file.read(len(_SIGNATURE)) == _SIGNATURE


def connect(path: Path) -> closing[sqlite3.Connection]:
    """To a file that exists. Where there is none, SQLite would otherwise make one."""
    uri = f"{path.resolve().as_uri()}?mode=rw"
    return closing(sqlite3.connect(uri, timeout=LOCK_WAIT_SECONDS, isolation_level=None, uri=True))


def copy_database(source: Path, target: Path, finish: Callable[[Path], None] | None = None) -> None:
    """Copy with SQLite's backup API: a file copy of a live database can miss committed rows.

    `target` appears whole or not at all, and only its owner can read it, since it holds keys.
    `finish` can change the copy before it takes its name, or refuse it.
    """
    with scratch_file(target) as partial:
        with connect(source) as original, connect(partial) as copy:
            # Saves wait while the original is read, so a slow disk is waited for only afterwards.
            copy.execute("PRAGMA synchronous = OFF")
            # Take the read lock here, where the wait is bounded: backup() would wait for ever.
            original.execute("BEGIN")
            original.execute("SELECT count(*) FROM sqlite_master")
            original.backup(copy)
            original.execute("ROLLBACK")
            copy.execute("PRAGMA journal_mode = DELETE")
        if finish:
            finish(partial)
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        partial.replace(target)


@contextmanager
def scratch_file(beside: Path) -> Iterator[Path]:
    """An empty file that only its owner can read, which is gone afterwards."""
    beside.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=beside.parent, prefix=f".{beside.name}.")
    os.close(handle)
    try:
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def check_integrity(path: Path) -> None:
    """Raise `sqlite3.DatabaseError` if the file is damaged."""
    with connect(path) as connection:
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(" ".join(verdict.split()))


def drop_keys(path: Path) -> None:
    """Leave nothing in a copy that would let anyone in."""
    with connect(path) as copy:
        shut_everyone_out(copy, "main")
        # Deleted rows linger in a file's free pages.
        copy.execute("VACUUM")


def shut_everyone_out(connection: sqlite3.Connection, schema: str, where: str = "true") -> None:
    """Give new keys to the groups that `where` picks, and forget their browsers and watch links."""
    groups = f"SELECT pk FROM {schema}.groups WHERE {where}"
    games = f"SELECT pk FROM {schema}.games WHERE group_pk IN ({groups})"
    connection.execute(f"DELETE FROM {schema}.admissions WHERE group_pk IN ({groups})")
    connection.execute(f"DELETE FROM {schema}.watch_links WHERE game_pk IN ({games})")
    rekey = f"UPDATE {schema}.groups SET key = ? WHERE pk = ?"
    connection.executemany(rekey, [(new_key(), pk) for (pk,) in connection.execute(groups)])
