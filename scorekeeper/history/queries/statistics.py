"""Reads the stored results and their sums. Statements are built once, since building is slow."""

from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    String,
    aggregate_order_by,
    bindparam,
    cast,
    func,
    literal_column,
    or_,
    select,
    union_all,
)

from scorekeeper.db.engine import Tx
from scorekeeper.db.models import GameRow, PlayerRow, ResultRow, RivalryRow, TallyRow
from scorekeeper.db.times import UNDATED
from scorekeeper.games.queries.rollups import ALL_TIME, SHOWN, spans_between

RECORDS = {
    "biggest_hand": ResultRow.best_hand,
    "biggest_comeback": ResultRow.comeback,
    "widest_margin": ResultRow.margin,
    "highest_total": ResultRow.total,
    "most_hands_won": ResultRow.hands_won,
    "most_left": ResultRow.most_left,
    "most_wilds": ResultRow.wilds,
}
_LAST_MONTH = 9999_12


class Tally(NamedTuple):
    games: int = 0
    wins: int = 0
    shared_wins: int = 0
    hands: int = 0
    hands_won: int = 0
    hands_caught: int = 0
    points_left: int = 0
    wilds: int = 0
    wilds_cost: int = 0

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.games if self.games else None

    @property
    def hands_told(self) -> bool:
        """Whether anything is known of how the hands ended. Written points may not say."""
        return bool(self.hands_won or self.hands_caught)

    @property
    def average_left(self) -> float | None:
        return self.points_left / self.hands_caught if self.hands_caught else None


class Month(NamedTuple):
    start: date
    games: int
    wins: int

    @property
    def win_rate(self) -> float:
        return self.wins / self.games


class Feat(NamedTuple):
    """A figure, and the game that it comes from."""

    figure: int
    player_pk: int
    game_id: str
    night: date | None


class Finish(NamedTuple):
    game_id: str
    night: date
    wins: int
    place: int


_GROUP, _PLAYER = bindparam("group", type_=BigInteger), bindparam("player", type_=BigInteger)
_FIGURES = [getattr(TallyRow, name) for name in Tally._fields]
_TALLIES = select(TallyRow.player_pk, TallyRow.variant, *_FIGURES).where(
    TallyRow.group_pk == _GROUP, TallyRow.batch == SHOWN
)
_EVER = _TALLIES.where(TallyRow.period == ALL_TIME)
_SPANS = union_all(
    *(
        _TALLIES.where(TallyRow.period.between(bindparam(f"from{n}"), bindparam(f"to{n}")))
        for n in range(3)
    )
).subquery()
_BETWEEN = select(
    _SPANS.c.player_pk,
    _SPANS.c.variant,
    *(cast(func.sum(_SPANS.c[name]), BigInteger) for name in Tally._fields),
).group_by(_SPANS.c.player_pk, _SPANS.c.variant)
_MONTHS = (
    select(TallyRow.period, func.sum(TallyRow.games), func.sum(TallyRow.wins))
    .where(TallyRow.player_pk == _PLAYER, TallyRow.batch == SHOWN, TallyRow.games > 0)
    .where(TallyRow.period.between(ALL_TIME + 1, _LAST_MONTH))
    .group_by(TallyRow.period)
    .order_by(TallyRow.period.desc())
    .limit(bindparam("limit"))
)
_RIVALS = select(RivalryRow.rival_pk, RivalryRow.games, RivalryRow.ahead, RivalryRow.behind).where(
    RivalryRow.group_pk == _GROUP, RivalryRow.batch == SHOWN, RivalryRow.player_pk == _PLAYER
)

_hidden = GameRow.__table__.alias("hidden")
_REVEALED = ResultRow.game_pk.not_in(
    select(_hidden.c.pk).where(_hidden.c.group_pk == _GROUP, _hidden.c.batch.is_not(None))
)
_GAME_ID = select(GameRow.id).where(GameRow.pk == ResultRow.game_pk).scalar_subquery()
_IN_ORDER = (ResultRow.sorted_at, ResultRow.game_pk)
_best = ResultRow.__table__.alias("best")
_BEST_HANDS = (
    select(TallyRow.variant, _best.c.best_hand, _best.c.player_pk, GameRow.id, _best.c.night)
    .select_from(TallyRow)
    .join(
        _best,
        (_best.c.player_pk == TallyRow.player_pk)
        & (
            _best.c.game_pk
            == select(ResultRow.game_pk)
            .where(ResultRow.player_pk == _PLAYER, ResultRow.variant == TallyRow.variant)
            .where(ResultRow.best_hand > 0, _REVEALED)
            .order_by(ResultRow.best_hand.desc(), *_IN_ORDER)
            .limit(1)
            .correlate(TallyRow)
            .scalar_subquery()
        ),
    )
    .join(GameRow, GameRow.pk == _best.c.game_pk)
    .where(TallyRow.player_pk == _PLAYER, TallyRow.batch == SHOWN, TallyRow.period == ALL_TIME)
)
_DATED = (ResultRow.games == 1, ResultRow.sorted_at > UNDATED, _REVEALED)
_FINISHES = (
    select(_GAME_ID, ResultRow.night, ResultRow.wins, ResultRow.place)
    .where(ResultRow.player_pk == _PLAYER, *_DATED)
    .order_by(*(column.desc() for column in _IN_ORDER))
    .limit(bindparam("limit"))
    .offset(bindparam("skip"))
)
_theirs = (ResultRow.player_pk == PlayerRow.pk, *_DATED)
_ordered = select(ResultRow.wins).where(*_theirs).order_by(*_IN_ORDER).correlate(PlayerRow)
_NOTHING = literal_column("''", String)
# Joined in the database, which is many times quicker than fetching a row for each game.
_RUN = {
    # Before 3.44 it has no ORDER BY in an aggregate, and keeps the order of the subquery.
    "sqlite": select(func.group_concat(_ordered.subquery().c.wins, _NOTHING)),
    "postgresql": select(
        aggregate_order_by(func.string_agg(cast(ResultRow.wins, String), _NOTHING), *_IN_ORDER)
    ).where(*_theirs),
}
_RUNS = {
    dialect: select(PlayerRow.pk, run.scalar_subquery()).where(
        PlayerRow.pk.in_(bindparam("players", expanding=True))
    )
    for dialect, run in _RUN.items()
}
_IN_VARIANT = (
    # By game, the rows are read in the order they are stored: twice as quick as by player.
    ResultRow.game_pk.in_(select(GameRow.pk).where(GameRow.group_pk == _GROUP)),
    ResultRow.variant == bindparam("variant"),
    _REVEALED,
)
_PEAKS = select(*(func.max(column) for column in RECORDS.values())).where(*_IN_VARIANT)
_HOLDERS = (
    select(ResultRow.player_pk, _GAME_ID, ResultRow.night, *RECORDS.values())
    .where(*_IN_VARIANT, or_(*(column == bindparam(name) for name, column in RECORDS.items())))
    .order_by(*_IN_ORDER, ResultRow.player_pk)
)


def tallies(
    tx: Tx, group: int, nights: tuple[date, date] | None = None
) -> list[tuple[int, str, Tally]]:
    """For each player's pk and variant, over all time or from one night to another."""
    values = {"group": group}
    for n, span in enumerate(spans_between(*nights) if nights else ()):
        values[f"from{n}"], values[f"to{n}"] = span
    rows = tx.execute(_BETWEEN if nights else _EVER, values).all()
    return [(row[0], row[1], Tally._make(row[2:])) for row in rows]


def months(tx: Tx, player: int, limit: int) -> list[Month]:
    """The games and wins of the last months in which the player finished a game, oldest first."""
    rows = tx.execute(_MONTHS, {"player": player, "limit": limit}).all()
    return [
        Month(date(*divmod(period, 100), 1), games, wins) for period, games, wins in reversed(rows)
    ]


def rivals(tx: Tx, group: int, player: int) -> Sequence[Any]:
    """Each rival's pk, the games shared, and how many the player finished ahead and behind."""
    return tx.execute(_RIVALS, {"group": group, "player": player}).all()


def best_hands(tx: Tx, group: int, player: int) -> dict[str, Feat]:
    rows = tx.execute(_BEST_HANDS, {"group": group, "player": player}).all()
    return {row[0]: Feat._make(row[1:]) for row in rows}


def finishes(tx: Tx, group: int, player: int, limit: int, skip: int = 0) -> list[Finish]:
    """The player's dated games that have a result, newest first."""
    values = {"group": group, "player": player, "limit": limit, "skip": skip}
    return [Finish._make(row) for row in tx.execute(_FINISHES, values).all()]


def runs(tx: Tx, group: int, players: Sequence[int]) -> dict[int, str]:
    """The same games as `finishes`, oldest first, as a 1 for each win and a 0 for each loss."""
    rows = tx.execute(_RUNS[tx.dialect.name], {"group": group, "players": players}).all()
    return {player: run or "" for player, run in rows}


def records(tx: Tx, group: int, variant: str) -> dict[str, Feat]:
    """Whoever first reached the greatest figure above zero, for each of `RECORDS`."""
    values = {"group": group, "variant": variant}
    highest = zip(RECORDS, tx.execute(_PEAKS, values).one(), strict=True)
    peaks = {name: peak if peak and peak > 0 else None for name, peak in highest}
    found: dict[str, Feat] = {}
    for player, game_id, night, *figures in tx.execute(_HOLDERS, values | peaks):
        for name, figure in zip(RECORDS, figures, strict=True):
            if figure is not None and figure == peaks[name]:
                found.setdefault(name, Feat(figure, player, game_id, night))
    return {name: found[name] for name in RECORDS if name in found}
