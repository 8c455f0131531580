"""Brings the database up to this release at start, in one transaction, after a backup."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from sqlalchemy import Engine, inspect, text
from sqlalchemy.exc import OperationalError

from scorekeeper.config import SetupError
from scorekeeper.db.engine import Tx, db, take_turn
from scorekeeper.db.snapshots import IN_USE, copy_database
from scorekeeper.db.times import now

MIGRATIONS = Path(__file__).parent / "migrations"
UPGRADE_WAIT_SECONDS = 120
_FOREIGN = "This database belongs to another program. It was left untouched."


def known_versions() -> list[str]:
    """Oldest first. Read from the file names, so that an ordinary start need not load Alembic."""
    return sorted(path.name[:4] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def stored_version(tx: Tx) -> str | None:
    """None for an empty database. Raises `SetupError` for one that this release must not touch."""
    tables = inspect(tx).get_table_names()
    if "alembic_version" not in tables:
        if tables and tx.dialect.name == "sqlite":
            raise SetupError(_FOREIGN)
        return None
    version: str | None = tx.scalar(text("SELECT version_num FROM alembic_version"))
    if not (version and len(version) == 4 and version.isdigit()):
        raise SetupError(_FOREIGN)
    if version not in known_versions():
        raise SetupError(
            "This database was written by a newer Scorekeeper, and was left untouched. "
            "Upgrade Scorekeeper to open it."
        )
    return version


def migrate(
    backup_folder: Path | None, recount: Callable[[Tx], None], engine: Engine | None = None
) -> None:
    """`recount` ends an upgrade by working out whatever is derived from the hands.

    A migration cannot do that itself, because it must not depend on code that may change later.
    """
    with (engine or db.engine).connect() as tx:
        try:
            _wait_patiently(tx)
            if stored_version(tx) != known_versions()[-1]:
                _upgrade(tx, backup_folder, recount)
            # This writes to the file, so it waits until the file is known to be ours.
            if tx.dialect.name == "sqlite":
                _claim(tx)
        finally:
            # Its settings are no longer the usual ones, so it must not go back to the pool.
            tx.invalidate()


def _claim(tx: Tx) -> None:
    if tx.exec_driver_sql("PRAGMA application_id").scalar() != IN_USE:
        tx.exec_driver_sql(f"PRAGMA application_id = {IN_USE}")
    # Release 0.1.0 may have turned WAL on. It does not work on a network share, and it goes on
    # taking saves into a deleted file. This fails while another process has the file open.
    with suppress(OperationalError):
        tx.exec_driver_sql("PRAGMA journal_mode = DELETE")


def _wait_patiently(tx: Tx) -> None:
    """Another process may be part of the way through a long upgrade."""
    setting = "PRAGMA busy_timeout" if tx.dialect.name == "sqlite" else "SET lock_timeout"
    tx.exec_driver_sql(f"{setting} = {UPGRADE_WAIT_SECONDS * 1000}")


def _upgrade(tx: Tx, backup_folder: Path | None, recount: Callable[[Tx], None]) -> None:
    from alembic import command
    from alembic.config import Config

    on_sqlite = tx.dialect.name == "sqlite"
    if on_sqlite:
        # With them on, rebuilding a table deletes its children. This is ignored after BEGIN.
        tx.exec_driver_sql("PRAGMA foreign_keys = OFF")
    take_turn(tx, 0)
    version = stored_version(tx)
    if version == known_versions()[-1]:
        tx.rollback()
        return
    if version and on_sqlite and backup_folder:
        name = f"before-upgrade-{version}-{now():%Y%m%d-%H%M%S}.db"
        copy_database(Path(str(tx.engine.url.database)), backup_folder / name)
    before = _row_counts(tx) if version else {}
    config = Config(attributes={"connection": tx})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
    after = _row_counts(tx)
    orphans = on_sqlite and tx.exec_driver_sql("PRAGMA foreign_key_check").first()
    if orphans or any(after[table] < count for table, count in before.items()):
        raise SetupError("Upgrading the database would have lost data, so it was left as it was.")
    try:
        recount(tx)
    except (ValueError, LookupError, TypeError) as error:
        raise SetupError(
            "Some of this database's games cannot be read, so it was left as it was. "
            "Restore an earlier backup."
        ) from error
    tx.commit()


def _row_counts(tx: Tx) -> dict[str, int]:
    tables = ("groups", "admissions", "players", "games", "seats", "hands", "receipts")
    return {table: tx.scalar(text(f'SELECT count(*) FROM "{table}"')) for table in tables}
