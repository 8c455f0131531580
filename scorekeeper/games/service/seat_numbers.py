"""Players' names, as typed."""

import re
import unicodedata

from scorekeeper.db.records import Game
from scorekeeper.errors import Invalid, NotFound
from scorekeeper.names import name_key
from scorekeeper.scoring.limits import MAX_NAME

# These would turn the text around a name back to front.
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")


def clean_name(typed: str, field: str = "players") -> str:
    name = " ".join(_DIRECTION_MARKS.sub("", unicodedata.normalize("NFC", typed)).split())
    if len(name) > MAX_NAME:
        message = f"A name can have up to {MAX_NAME} characters; “{name[:20]}…” has {len(name)}."
        raise Invalid(field, message, "invalid_name")
    if any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise Invalid(field, "A name cannot hold control characters.", "invalid_name")
    if not name_key(name):
        raise Invalid(field, "A name cannot be empty.", "invalid_name")
    return name


def find_seat(game: Game, name_or_id: str) -> int:
    """`seat_of` for a player named in an address, where an unknown one is not found."""
    try:
        return seat_of(game, name_or_id, "player")
    except Invalid as error:
        raise NotFound(str(error)) from error


def seat_of(game: Game, name_or_id: str, field: str) -> int:
    """The seat number of a player in this game."""
    for seat, player in enumerate(game.players):
        if player.id == name_or_id:
            return seat
    key = name_key(name_or_id[: MAX_NAME * 5])
    for seat, player in enumerate(game.players):
        if name_key(player.name) == key:
            return seat
    raise Invalid(field, f"“{name_or_id[:MAX_NAME]}” is not in this game.", "unknown_player")
