"""The counts behind the rate limits."""

from datetime import datetime

from sqlalchemy import delete, insert, select, update

from scorekeeper.db.engine import Tx
from scorekeeper.db.hosting_models import AttemptRow


def barred_until(tx: Tx, kind: str, who: str, most: int, moment: datetime) -> datetime | None:
    spent = (AttemptRow.made >= most, AttemptRow.lapses_at > moment)
    query = select(AttemptRow.lapses_at).where(AttemptRow.kind == kind, AttemptRow.who == who)
    return tx.scalar(query.where(*spent))


def add_attempt(tx: Tx, kind: str, who: str, moment: datetime, lapses_at: datetime) -> None:
    """`lapses_at` applies if this is the first of a new count."""
    tx.execute(delete(AttemptRow).where(AttemptRow.lapses_at <= moment))
    counted = update(AttemptRow).where(AttemptRow.kind == kind, AttemptRow.who == who)
    if not tx.execute(counted.values(made=AttemptRow.made + 1)).rowcount:
        tx.execute(insert(AttemptRow).values(kind=kind, who=who, made=1, lapses_at=lapses_at))
