"""Backups of a SQLite database: on request, and daily."""

import logging
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import IO

from flask import Flask
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from scorekeeper.config import Settings, SetupError
from scorekeeper.db import snapshots
from scorekeeper.db.engine import glancing
from scorekeeper.db.times import now
from scorekeeper.errors import Conflict
from scorekeeper.transfer.queries import games as transfer
from scorekeeper.transfer.queries import restoring
from scorekeeper.transfer.service.staging import sweep

DAILY_KEPT = 7
_DAILY = "daily-[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].db"
_LOOK_EVERY_SECONDS = 600

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Restored:
    games: int
    kept_as: Path | None
    """What was there before, if anything was."""
    new_links: int
    """How many groups have a new link, because their present one was not known."""
    was_damaged: bool


def live_file(settings: Settings) -> Path | None:
    """None on PostgreSQL."""
    try:
        return snapshots.database_file(settings.database_url)
    except ArgumentError as error:
        raise SetupError(f"SCOREKEEPER_DATABASE_URL cannot be used: {error}") from error


def back_up(settings: Settings, target: Path) -> None:
    """`target` may be an earlier backup, but no other kind of file."""
    live = _require_file(settings, "pg_dump")
    with _explained(f"No backup was written to {target}"):
        if not live.exists():
            raise SetupError(f"There is no database at {live}. Is SCOREKEEPER_INSTANCE right?")
        if target.exists():
            if target.samefile(live):
                raise SetupError(f"{target} is the live database. Name another file.")
            if not target.is_file() or (
                target.stat().st_size and not snapshots.is_database(target)
            ):
                raise SetupError(f"{target} exists and is not a backup. Name another file.")
        snapshots.copy_database(live, target.resolve(), snapshots.check_integrity)


def restore(
    settings: Settings, backup: Path, open_app: Callable[[], Flask], *, trust_links: bool = False
) -> Restored:
    """`open_app` makes or upgrades the live database, so it is called once `backup` has passed."""
    live = _require_file(settings, "pg_restore")
    with _explained("Nothing was restored"):
        if live.exists() and backup.samefile(live):
            raise SetupError(f"{backup} is the live database. Name a backup.")
        settings.instance.mkdir(mode=0o700, parents=True, exist_ok=True)
        with restoring.checked_copy(backup, live) as staged:
            games, existed = restoring.count_games(staged), live.exists()
            kept = settings.backup_folder / f"before-restore-{now():%Y%m%d-%H%M%S-%f}.db"
            if existed and restoring.is_damaged(live):
                links = restoring.replace_damaged(live, staged, kept, trust_links=trust_links)
                return Restored(games, kept, links, was_damaged=True)
            with open_app().app_context(), transfer.import_lock(0) as won:
                if not won:
                    message = "An import is under way. Nothing was restored; try again after it."
                    raise Conflict("import_under_way", message)
                links = restoring.replace_rows(live, staged, kept, trust_links=trust_links)
            if not existed:
                kept.unlink()
    return Restored(games, kept if existed else None, links, was_damaged=False)


def can_be_handed_out(settings: Settings) -> bool:
    """Whether the whole database is one group's own. A past spell of hosting leaves others."""
    if settings.access == "groups" or live_file(settings) is None:
        return False
    with glancing() as tx:
        return transfer.count_groups(tx) == 1


@contextmanager
def keyless_copy(settings: Settings) -> Iterator[IO[bytes]]:
    """A backup that is safe to leave in a phone's downloads."""
    live = _require_file(settings, "pg_dump")
    with snapshots.scratch_file(live) as copy:
        with _explained("No backup was made"):
            snapshots.copy_database(live, copy, snapshots.drop_keys)
        with copy.open("rb") as file:
            yield file


def last_daily_backup(settings: Settings) -> date | None:
    with suppress(OSError, ValueError, IndexError):
        return date.fromisoformat(_dailies(settings)[-1].stem.removeprefix("daily-"))
    return None


def keep_daily_backup(settings: Settings, today: date) -> None:
    """Make today's, unless it exists or nothing has changed, and then drop the oldest."""
    live, target = live_file(settings), settings.backup_folder / f"daily-{today}.db"
    with _explained(f"No daily backup was written to {settings.backup_folder}"):
        # An instance that has lost its data must not push out the backups that still hold it.
        if live is None or target.exists() or not restoring.count_games(live):
            return
        earlier = _dailies(settings)
        parts = (path for path in (live, Path(f"{live}-wal")) if path.exists())
        changed = max(path.stat().st_mtime_ns for path in parts)
        if earlier and earlier[-1].stat().st_mtime_ns == changed:
            return
        snapshots.copy_database(live, target, snapshots.check_integrity)
        # It carries the time of the last change that it is sure to hold.
        os.utime(target, ns=(changed, changed))
        for old in earlier[: 1 - DAILY_KEPT]:
            old.unlink(missing_ok=True)


def start_daily_backups(app: Flask) -> None:
    """For as long as the process lives. The same round clears away crashed imports."""

    def rounds() -> None:
        while True:
            try:
                keep_daily_backup(app.config["SETTINGS"], now().astimezone().date())
            except SetupError as error:
                log.error("%s", error)
            try:
                with app.app_context():
                    sweep()
            except (SQLAlchemyError, sqlite3.Error) as error:
                log.error("An unfinished import could not be cleared away: %s", error)
            time.sleep(_LOOK_EVERY_SECONDS)

    threading.Thread(target=rounds, name="daily backups", daemon=True).start()


def _dailies(settings: Settings) -> list[Path]:
    """Oldest first."""
    return sorted(settings.backup_folder.glob(_DAILY))


def _require_file(settings: Settings, tool: str) -> Path:
    live = live_file(settings)
    if live is None:
        raise SetupError(
            f"This command is for a SQLite file. On PostgreSQL, use {tool}. To take one group's "
            "games out or bring them in, use scorekeeper export and scorekeeper import."
        )
    return live


@contextmanager
def _explained(outcome: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise SetupError(f"{outcome}: {getattr(error, 'strerror', None) or error}.") from error
