"""An import is stored a little at a time as a hidden batch, then revealed or discarded."""

from sqlalchemy import delete, exists, or_, select, update

from scorekeeper.db.engine import Tx
from scorekeeper.db.models import GameRow, PlayerRow, SeatRow
from scorekeeper.games.queries.rollups import ROLLUPS, SHOWN


def reveal_batch(tx: Tx, group: int, batch: str) -> None:
    """Show the batch's games and players. Its results were added up as they were stored."""
    in_batch = (GameRow.group_pk == group, GameRow.batch == batch)
    # Another import, still under way, may have been the first to bring one of its players.
    seated = exists().where(
        SeatRow.player_pk == PlayerRow.pk, SeatRow.game_pk == GameRow.pk, *in_batch
    )
    hidden = (PlayerRow.group_pk == group, PlayerRow.batch.is_not(None))
    tx.execute(
        update(PlayerRow).where(*hidden, or_(PlayerRow.batch == batch, seated)).values(batch=None)
    )
    tx.execute(update(GameRow).where(*in_batch).values(batch=None))
    for rollup in ROLLUPS:
        rollup.move(tx, group, "batch", batch, SHOWN)


def discard_batch(tx: Tx, group: int, batch: str, limit: int) -> int:
    """Delete up to `limit` of its games and say how many. Its players go with the last game."""
    games = select(GameRow.pk).where(GameRow.group_pk == group, GameRow.batch == batch)
    deleted = tx.execute(delete(GameRow).where(GameRow.pk.in_(games.limit(limit)))).rowcount
    if tx.scalar(games.limit(1)) is None:
        for rollup in ROLLUPS:
            rollup.drop(tx, group_pk=group, batch=batch)
        seated = exists().where(SeatRow.player_pk == PlayerRow.pk)
        brought = (PlayerRow.group_pk == group, PlayerRow.batch == batch)
        tx.execute(delete(PlayerRow).where(*brought, ~seated))
    return deleted
