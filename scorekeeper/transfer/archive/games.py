"""Reads a game's line, and holds it to the rules that the game itself was held to."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from scorekeeper.scoring import Card, Goal, Hand, ScoringError, Seat, Table, check_hand, make_rules
from scorekeeper.scoring.cards import COLOURS, RANKS, SUITS
from scorekeeper.scoring.hand import Left
from scorekeeper.scoring.limits import MAX_HAND_VALUE, MAX_HANDS, MAX_TARGET, MIN_PLAYERS
from scorekeeper.scoring.table import check_table
from scorekeeper.transfer.archive.fields import Fields, number_in
from scorekeeper.transfer.archive.values import ArchivedGame, ArchivedHand, ArchiveError
from scorekeeper.transfer.sheets.limits import MAX_POINTS

_GAME = {
    *("type", "id", "revision", "started_at", "timed", "timezone", "updated_at", "deleted_at"),
    *("note", "rules", "goal", "seats", "seating", "sitting_out", "first_dealer", "next_dealer"),
    *("stopped", "imported", "paused", "undone", "rematch", "hands"),
}
_GOAL = {"target", "hand_limit", "per_player", "agreed"}
_SEAT = {"player", "start"}
_HAND = {"id", "saved_at", "seats", "out", "left", "written", "doubled", "dealer", "removed"}
_CARDS = {
    str(card): card
    for rank in RANKS
    for card in (Card(rank, suit) for suit in (None, *SUITS, *COLOURS))
}
_MOST_CARDS = 1_000
_MOST_REVISIONS = 100_000_000


def read_game(values: dict[str, Any], names: Mapping[str, str]) -> ArchivedGame:
    """`names` has the players so far, by id. Raises `ArchiveError` or `ScoringError`."""
    game = Fields(values, _GAME, "A game")
    players, seats = _seats(game, names)
    table = _table(game, seats)
    hands = _hands(game, table)
    undone = game.id("undone") if game.has("undone") else None
    if undone and not any(saved.removed and saved.id == undone for saved in hands):
        raise ArchiveError("“undone” must be the id of a removed hand.")
    updated_at = game.time("updated_at")
    if updated_at is None:
        raise ArchiveError("A game needs “updated_at”.")
    return ArchivedGame(
        id=game.id("id"),
        table=table,
        players=players,
        hands=hands,
        started_at=game.time("started_at"),
        timed=game.flag("timed", default=True),
        timezone=game.text("timezone"),
        note=game.text("note", ""),
        paused=game.flag("paused"),
        undone=undone,
        rematch=game.id("rematch") if game.has("rematch") else None,
        deleted_at=game.time("deleted_at"),
        updated_at=updated_at,
        revision=game.number("revision", 1, _MOST_REVISIONS) or 1,
    )


def _seats(game: Fields, names: Mapping[str, str]) -> tuple[tuple[str, ...], tuple[Seat, ...]]:
    seats: dict[str, Seat] = {}
    for values in game.items("seats"):
        seat = Fields(values, _SEAT, "A seat")
        player = seat.id("player")
        if player not in names:
            raise ArchiveError(f"No earlier line has the player {player}.")
        if player in seats:
            raise ArchiveError(f"The player {player} has two seats.")
        seats[player] = Seat(names[player], seat.number("start", -MAX_TARGET, MAX_TARGET) or 0)
    if len(seats) < MIN_PLAYERS:
        raise ArchiveError("A game needs two or more “seats”.")
    return tuple(seats), tuple(seats.values())


def _table(game: Fields, seats: tuple[Seat, ...]) -> Table:
    last = len(seats) - 1
    stopped = game.get("stopped")
    if stopped not in (None, "leader", "no_result"):
        raise ArchiveError("“stopped” must be one of: leader, no_result.")
    if not game.mapping("rules").get("preset"):
        raise ArchiveError("A game needs “rules”, with a “preset”.")
    table = Table(
        make_rules(game.mapping("rules")),
        _goal(Fields(game.mapping("goal"), _GOAL, "A goal")),
        seats,
        game.seats("seating", len(seats)),
        number_in(game.get("first_dealer"), "first_dealer", 0, last),
        game.seats("sitting_out", len(seats)),
        game.number("next_dealer", 0, last),
        stopped,
        game.flag("imported"),
    )
    if len(table.seating) < MIN_PLAYERS or not set(table.sitting_out) <= set(table.seating):
        raise ArchiveError("“seating” needs two or more seats, and all who are “sitting_out”.")
    if not table.imported:
        if table.goal.figure is None:
            raise ArchiveError("A game that was not imported needs a target or a hand limit.")
        # Playing on can set any figure that reopens the game, even one below a head start.
        check_table(replace(table, goal=Goal()) if table.goal.agreed else table)
    return table


def _goal(goal: Fields) -> Goal:
    target, hand_limit = (
        goal.number("target", 1, MAX_TARGET),
        goal.number("hand_limit", 1, MAX_HANDS),
    )
    per_player = goal.number("per_player", 1, MAX_TARGET)
    agreed = goal.number("agreed", 1, MAX_HANDS if hand_limit else MAX_TARGET)
    if (target and hand_limit) or (per_player and not target):
        raise ArchiveError("A goal is a target, which may be per player, or a hand limit.")
    return Goal(target, hand_limit, per_player, agreed)


def _hands(game: Fields, table: Table) -> tuple[ArchivedHand, ...]:
    hands: dict[str, ArchivedHand] = {}
    for place, values in enumerate(game.items("hands"), 1):
        try:
            saved = _hand(Fields(values, _HAND, "A hand"), table)
            if saved.id in hands:
                raise ArchiveError("An earlier hand has the same id.")
        except (ArchiveError, ScoringError) as error:
            raise ArchiveError(f"Hand {place}: {error}") from error
        hands[saved.id] = saved
    if sum(not saved.removed for saved in hands.values()) > MAX_HANDS:
        raise ArchiveError(f"A game can hold {MAX_HANDS:,} hands.")
    return tuple(hands.values())


def _hand(given: Fields, table: Table) -> ArchivedHand:
    count = len(table.seats)
    seats = given.seats("seats", count)
    left = {seat: _left(held) for seat, held in _by_seat(given, "left", seats) if held is not None}
    written = None
    if given.has("written"):
        if not table.imported:
            raise ArchiveError("Only an imported game has written points.")
        written = {
            seat: number_in(points, "written", -MAX_POINTS, MAX_POINTS)
            for seat, points in _by_seat(given, "written", seats)
        }
    out, dealer = given.number("out", 0, count - 1), given.number("dealer", 0, count - 1)
    hand = Hand(seats, out, left, given.flag("doubled"), dealer, written)
    removed = given.flag("removed")
    try:
        check_hand(hand, table)
    except ScoringError as error:
        # The deck may have changed since a hand was removed. It is checked if it is put back.
        if not (removed and error.code in ("not_in_deck", "too_many_cards")):
            raise
    return ArchivedHand(given.id("id"), hand, given.time("saved_at"), removed)


def _by_seat(given: Fields, name: str, seats: tuple[int, ...]) -> list[tuple[int, Any]]:
    entries = given.items(name)
    if entries and len(entries) != len(seats):
        raise ArchiveError(f"“{name}” needs one entry for each of “seats”.")
    return list(zip(seats, entries, strict=False))


def _left(held: object) -> Left:
    if not isinstance(held, list):
        return number_in(held, "left", 0, MAX_HAND_VALUE)
    if len(held) > _MOST_CARDS:
        raise ArchiveError("That is more cards than any deck holds.")
    try:
        return tuple([_CARDS[card] for card in held])
    except (KeyError, TypeError) as error:
        raise ArchiveError("Cards are written like “K”, “10H” or “red Skip”.") from error
