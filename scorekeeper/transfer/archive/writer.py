"""Writes an archive a line at a time."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

from scorekeeper.transfer.archive.values import (
    FORMAT,
    VERSION,
    ArchivedGame,
    ArchivedHand,
    ArchivedPlayer,
    Record,
)

# ASCII alone, so that no shell or editor can spoil a name by guessing the encoding.
_encode = json.JSONEncoder(separators=(",", ":"), ensure_ascii=True).encode


def write_archive(records: Iterable[Record]) -> Iterator[bytes]:
    """A player must come before the first game that seats them."""
    yield _line({"format": FORMAT, "version": VERSION})
    counts: Counter[str] = Counter()
    for record in records:
        if isinstance(record, ArchivedGame):
            kind, values = "game", _game(record)
        else:
            kind = "player" if isinstance(record, ArchivedPlayer) else "usual"
            values = asdict(record)
        counts[kind] += 1
        yield _line({"type": kind, **values})
    yield _line({"type": "end", "players": counts["player"], "games": counts["game"]})


def _line(values: dict[str, Any]) -> bytes:
    return _encode(values).encode() + b"\n"


def _game(game: ArchivedGame) -> dict[str, Any]:
    table = game.table
    seats = zip(game.players, table.seats, strict=True)
    return _given(
        id=game.id,
        revision=game.revision,
        started_at=_time(game.started_at),
        timed=game.timed,
        timezone=game.timezone,
        updated_at=_time(game.updated_at),
        deleted_at=_time(game.deleted_at),
        note=game.note or None,
        rules=table.rules.as_dict(),
        goal=_given(**vars(table.goal)),
        seats=[_given(player=player, start=seat.start or None) for player, seat in seats],
        seating=table.seating,
        sitting_out=table.sitting_out or None,
        first_dealer=table.first_dealer,
        next_dealer=table.next_dealer,
        stopped=table.stopped,
        imported=table.imported or None,
        paused=game.paused or None,
        undone=game.undone,
        rematch=game.rematch,
        hands=[_hand(saved) for saved in game.hands],
    )


def _hand(saved: ArchivedHand) -> dict[str, Any]:
    hand = saved.hand
    held = map(hand.left.get, hand.seats)
    left = [list(map(str, each)) if isinstance(each, tuple) else each for each in held]
    return _given(
        id=saved.id,
        saved_at=_time(saved.saved_at),
        seats=hand.seats,
        out=hand.out,
        left=None if hand.written else left,
        written=hand.written and [hand.written[seat] for seat in hand.seats],
        doubled=hand.doubled or None,
        dealer=hand.dealer,
        removed=saved.removed or None,
    )


def _given(**values: object) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _time(moment: datetime | None) -> str | None:
    return moment.astimezone(UTC).isoformat().replace("+00:00", "Z") if moment else None
