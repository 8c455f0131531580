"""Starting a game, or its rematch."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from scorekeeper.db.engine import Tx, writing
from scorekeeper.db.records import Game, Key, Player, new_id, seat_of
from scorekeeper.db.times import now
from scorekeeper.errors import Conflict, Invalid
from scorekeeper.games.queries import games, players
from scorekeeper.games.schemas.requests import NewGame
from scorekeeper.games.service.changes import (
    Saved,
    carried_out,
    keep_receipt,
    require_game,
    store_change,
)
from scorekeeper.games.service.dates import choose_timezone, place_in_time
from scorekeeper.games.service.usual import Usual, store_usual, usual_of
from scorekeeper.groups import queries as groups
from scorekeeper.scoring import Seat, Table, make_goal, make_table
from scorekeeper.scoring.limits import MAX_PLAYERS, MAX_TARGET, MIN_PLAYERS
from scorekeeper.scoring.sheet import next_deal


def start_game(
    group: int,
    new: NewGame,
    key: Key | None = None,
    *,
    remember_rules: bool = False,
    remember_goal: bool = False,
    follows: str | None = None,
) -> Saved:
    """`follows` is a finished game. If it has no rematch, this becomes one, so phones move on."""
    with writing(group) as tx:
        if game_id := carried_out(tx, group, "", key):
            return Saved(require_game(tx, group, game_id, binned=True), repeat=True)
        seated = _seat_players(tx, group, new.players)
        usual = usual_of(groups.get_group(tx, group))
        table = _table(new, seated, usual)
        timezone = choose_timezone(tx, group, new.timezone, new.started_at)
        started_at, timed = place_in_time(new.started_at or now(), timezone)
        game = Game(group, new_id(), table, seated, started_at, timezone, now(), timed=timed)
        game = games.insert_game(tx, game)
        last = games.find_game(tx, group, follows) if follows else None
        if last and last.sheet.finished and not last.deleted_at and not _rematch_of(tx, last):
            store_change(tx, last, replace(last, rematch=game.id))
        if remember_rules:
            usual = _with_rules(usual, table.rules.departures() | {"decks": new.rules.get("decks")})
        if remember_goal:
            usual = _with_goal(usual, table)
        if remember_rules or remember_goal:
            store_usual(tx, group, usual)
        keep_receipt(tx, group, "", key, game.id)
    return Saved(game)


def start_rematch(group: int, game_id: str) -> Saved:
    """A game has one rematch, so two phones that ask together land on the same one."""
    with writing(group) as tx:
        game = require_game(tx, group, game_id)
        if earlier := _rematch_of(tx, game):
            return Saved(earlier, repeat=True)
        if not game.sheet.finished:
            raise Conflict("not_finished", "This game is still being played. Finish it first.")
        seated = tuple(game.players[seat] for seat in game.table.seating)
        rematch = Game(group, new_id(), rematch_table(game), seated, now(), game.timezone, now())
        rematch = games.insert_game(tx, rematch)
        store_change(tx, game, replace(game, rematch=rematch.id))
    return Saved(rematch)


def _rematch_of(tx: Tx, game: Game) -> Game | None:
    rematch = games.find_game(tx, game.group, game.rematch) if game.rematch else None
    return rematch if rematch and not rematch.deleted_at else None


def rematch_table(game: Game) -> Table:
    """The same seats and rules, to the goal first agreed, with the deal passed on."""
    table = replace(game.table, sitting_out=(), next_dealer=None)
    rows = [row for row in game.sheet.rows if row.counted]
    goal = table.goal.as_agreed()
    if goal.per_player:
        each = min(goal.per_player, MAX_TARGET // len(table.seating))
        goal = make_goal(target_per_player=each, players=len(table.seating))
    # A head start carries over; what a late joiner was given to catch up does not.
    founders = max(rows[0].hand.seats) + 1 if rows else len(table.seats)
    seats = []
    for number in table.seating:
        seat = table.seats[number]
        keeps = number < founders and seat.start < (goal.target or MAX_TARGET)
        seats.append(seat if keeps else Seat(seat.name))
    dealer = table.seating.index(next_deal(table, rows).dealer)
    return make_table(seats, table.rules, goal if goal.figure else None, dealer=dealer)


def _seat_players(tx: Tx, group: int, typed: Sequence[str]) -> tuple[Player, ...]:
    if not MIN_PLAYERS <= len(typed) <= MAX_PLAYERS:
        message = f"A game takes {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(typed)}."
        raise Invalid("players", message)
    seated: list[Player] = []
    for name in typed:
        player = players.seat_player(tx, group, name)
        if player in seated:
            message = f"{player.name} is there twice. If they are two people, add an initial."
            raise Invalid("players", message, "duplicate_player")
        seated.append(player)
    return tuple(seated)


def _table(new: NewGame, seated: Sequence[Player], usual: Usual) -> Table:
    rules = usual.rules_for(new.rules, len(seated))
    goal = make_goal(**new.goal, players=len(seated)) if new.goal else None
    starts = {seat_of(seated, player, "starts"): start for player, start in new.starts.items()}
    return make_table(
        [Seat(player.name, starts.get(number, 0)) for number, player in enumerate(seated)],
        rules,
        goal or usual.goal_for(rules, len(seated)),
        dealer=None if new.dealer is None else seat_of(seated, new.dealer, "dealer"),
    )


def _with_rules(usual: Usual, rules: Mapping[str, Any]) -> Usual:
    return replace(usual, rules=rules, goal=usual.goal if rules["preset"] == usual.preset else {})


def _with_goal(usual: Usual, table: Table) -> Usual:
    usual = usual.with_target(table.rules.preset, len(table.seats), table.goal.target)
    if table.goal.hand_limit and table.rules.preset == usual.preset:
        return replace(usual, goal={"hand_limit": table.goal.hand_limit})
    return usual
