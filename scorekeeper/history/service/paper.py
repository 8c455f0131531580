"""Entering a game that was scored on paper."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from scorekeeper.db.engine import Tx, writing
from scorekeeper.db.records import Game, Key, Player, SavedHand, new_id
from scorekeeper.db.times import now
from scorekeeper.errors import Invalid
from scorekeeper.games.queries import games, players
from scorekeeper.games.service.amending import clean_note
from scorekeeper.games.service.changes import Saved, carried_out, keep_receipt, require_game
from scorekeeper.games.service.dates import choose_timezone, place_in_time
from scorekeeper.scoring import Goal, Hand, Seat, Table, check_hand, make_rules
from scorekeeper.scoring.errors import ScoringError
from scorekeeper.scoring.limits import MAX_HANDS, MAX_PLAYERS, MAX_TARGET, MIN_PLAYERS


@dataclass(frozen=True)
class PaperGame:
    columns: Sequence[tuple[str, Sequence[int | None]]]
    """Each player, with a final total or the points of each hand: None for one sat out."""
    started_at: date
    timezone: str | None = None
    preset: str | None = None
    scoring: str | None = None
    note: str = ""


def enter_paper_game(group: int, paper: PaperGame, key: Key | None = None) -> Saved:
    """Store it as a finished game, as an imported sheet would be."""
    with writing(group) as tx:
        if game_id := carried_out(tx, group, "", key):
            return Saved(require_game(tx, group, game_id, binned=True), repeat=True)
        seated = _players(tx, group, [name for name, _ in paper.columns])
        rules = make_rules({"preset": paper.preset, "scoring": paper.scoring}, players=len(seated))
        seats = tuple(Seat(player.name) for player in seated)
        table = Table(rules, Goal(), seats, tuple(range(len(seats))), len(seats) - 1, imported=True)
        hands = _hands(table, [points for _, points in paper.columns])
        timezone = choose_timezone(tx, group, paper.timezone, paper.started_at)
        started_at, timed = place_in_time(paper.started_at, timezone)
        game = Game(group, new_id(), table, seated, started_at, timezone, now(), timed=timed)
        entries = tuple(SavedHand(new_id(), hand) for hand in hands)
        game = games.insert_game(tx, replace(game, entries=entries, note=clean_note(paper.note)))
        keep_receipt(tx, group, "", key, game.id)
    return Saved(game)


def _players(tx: Tx, group: int, typed: Sequence[str]) -> tuple[Player, ...]:
    if not MIN_PLAYERS <= len(typed) <= MAX_PLAYERS:
        raise Invalid("points", f"Give the points of {MIN_PLAYERS} to {MAX_PLAYERS} players.")
    retired = {player.pk: player for player in players.all_players(tx, group) if player.retired}
    seated: dict[int, Player] = {}
    for name in typed:
        player = players.seat_player(tx, group, name, "points")
        if player.pk in seated:
            raise Invalid("points", f"{player.name} is there twice.", "duplicate_player")
        if player.pk in retired:
            # An old game is no sign that they have come back.
            players.update_player(tx, player, retired[player.pk])
        seated[player.pk] = retired.get(player.pk, player)
    return tuple(seated.values())


def _hands(table: Table, columns: Sequence[Sequence[int | None]]) -> list[Hand]:
    first = table.seats[0].name
    for seat, column in zip(table.seats, columns, strict=True):
        figures = [points for points in column if points is not None]
        if not figures:
            raise Invalid("points", f"There are no points for {seat.name}.")
        if len(column) > MAX_HANDS:
            raise Invalid("points", f"A game can hold {MAX_HANDS:,} hands.", "too_many_hands")
        if max(map(abs, figures)) > MAX_TARGET:
            raise Invalid(
                "points", f"Points for {seat.name} must be within {MAX_TARGET:,} of zero."
            )
        if len(column) != len(columns[0]):
            message = (
                f"Everyone needs the same number of figures, but {first} has "
                f"{len(columns[0])} and {seat.name} has {len(column)}."
            )
            raise Invalid("points", message)
    hands = []
    for number, line in enumerate(zip(*columns, strict=True), 1):
        written = {seat: points for seat, points in enumerate(line) if points is not None}
        hands.append(Hand(tuple(written), written=written))
        try:
            check_hand(hands[-1], table)
        except ScoringError as error:
            raise Invalid("points", f"Hand {number}: {error}", error.code) from error
    return hands
