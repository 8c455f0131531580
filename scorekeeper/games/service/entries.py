"""A hand as it was entered, and how that becomes a checked hand of a game."""

from dataclasses import replace

from scorekeeper.db.records import Game, seat_of
from scorekeeper.errors import Invalid
from scorekeeper.games.schemas.requests import Correction, Entry
from scorekeeper.scoring import Hand, ScoringError, Table, check_hand, make_rules
from scorekeeper.scoring.deck import decks_needed
from scorekeeper.scoring.hand import Left
from scorekeeper.scoring.limits import MAX_TARGET
from scorekeeper.scoring.notation.reader import read_cards


def read_entry(game: Game, entry: Entry, expected: Hand) -> tuple[Table, Hand]:
    """The hand, and the table with any decks added. `expected` gives the seats and dealer."""
    table = game.table
    if entry.decks > table.rules.decks:
        rules = make_rules({"decks": entry.decks}, players=len(table.seating), base=table.rules)
        table = replace(table, rules=rules)
    if entry.doubled and not table.rules.double:
        raise Invalid("doubled", "This table does not play doubled hands.", "invalid_hand")
    seats = expected.seats
    if entry.seats is not None:
        seats = tuple(seat_of(game.players, player, "seats") for player in entry.seats)
    dealer = expected.dealer if expected.dealer in seats else None
    hand = Hand(
        seats,
        None if entry.out is None else seat_of(game.players, entry.out, "out"),
        _left(game, table, entry),
        entry.doubled,
        dealer if entry.dealer is None else seat_of(game.players, entry.dealer, "dealer"),
        _written(game, entry),
    )
    check_saved_hand(game, table, hand)
    return table, hand


def check_saved_hand(game: Game, table: Table, hand: Hand) -> None:
    try:
        check_hand(hand, table)
    except ScoringError as error:
        extra: dict[str, object] = {}
        if error.seat is not None:
            extra["player"] = game.players[error.seat].id
        if error.code == "too_many_cards":
            held = (card for left in hand.left.values() if isinstance(left, tuple) for card in left)
            extra["decks_needed"] = decks_needed(held, table.rules)
        raise Invalid("left", str(error), error.code, **extra) from error


def _left(game: Game, table: Table, entry: Entry) -> dict[int, Left]:
    left: dict[int, Left] = {}
    for player, held in entry.left.items():
        seat = seat_of(game.players, player, "left")
        name, player_id = game.names[seat], game.players[seat].id
        if seat in left:
            raise Invalid("left", f"{name} is there twice.", "duplicate_player", player=player_id)
        try:
            left[seat] = held if isinstance(held, int) else read_cards(held, table.rules)
        except ScoringError as error:
            raise Invalid("left", f"{name}: {error}", error.code, player=player_id) from error
    out = None if entry.out is None else seat_of(game.players, entry.out, "out")
    # Nothing, or a value of nothing, is a true thing to say of whoever went out.
    return {seat: held for seat, held in left.items() if held != () and (held or seat != out)}


def _written(game: Game, entry: Entry) -> dict[int, int] | None:
    if not isinstance(entry, Correction) or entry.written is None:
        return None
    if not game.table.imported:
        raise Invalid("written", "Only an imported game has written points.", "invalid_hand")
    if any(abs(points) > MAX_TARGET for points in entry.written.values()):
        message = f"Written points must be within {MAX_TARGET:,} of zero."
        raise Invalid("written", message, "invalid_value")
    return {
        seat_of(game.players, player, "written"): points for player, points in entry.written.items()
    }
