"""A game as JSON."""

from datetime import datetime
from typing import Any

from flask import Response, jsonify

from scorekeeper.db.records import Game, SavedHand
from scorekeeper.games.service.changes import Saved
from scorekeeper.games.service.seating import status_of
from scorekeeper.scoring.hand import Left
from scorekeeper.scoring.sheet import Row


def answer(saved: Saved, status: int = 200) -> Response:
    """`status` is for when something was stored. A repeat always gives 200."""
    response = jsonify(game_json(saved.game))
    response.status_code = 200 if saved.repeat else status
    return response


def game_json(game: Game) -> dict[str, Any]:
    hands = [hand_json(game, *pair) for pair in zip(game.hands, game.sheet.rows, strict=True)]
    removed = [saved.id for saved in game.entries if saved.removed]
    return summary_json(game) | {"hands": hands, "removed_hands": removed}


def summary_json(game: Game) -> dict[str, Any]:
    table, sheet, names = game.table, game.sheet, game.names
    deal = sheet.next
    return {
        "id": game.id,
        "url": f"/games/{game.id}",
        "revision": game.revision,
        "target": table.goal.target,
        "target_per_player": table.goal.per_player,
        "hand_limit": table.goal.hand_limit,
        "state": sheet.state,
        "finished": sheet.finished,
        "winners": [names[seat] for seat in sheet.winners],
        "players": [
            {
                "id": player.id,
                "name": player.name,
                "total": sheet.totals[seat],
                "start": table.seats[seat].start,
                "status": status_of(table, seat),
            }
            for seat, player in enumerate(game.players)
        ],
        "seating": [names[seat] for seat in table.seating],
        "next": deal
        and {
            "dealer": names[deal.dealer],
            "leader": names[deal.leader],
            "cards_each": deal.cards_each,
        },
        "rules": table.rules.as_dict(),
        "started_at": time_json(game.started_at),
        "timezone": game.timezone,
        "night": game.night and game.night.isoformat(),
        "note": game.note,
        "rematch": game.rematch,
        "deleted": game.deleted_at is not None,
    }


def hand_json(game: Game, saved: SavedHand, row: Row) -> dict[str, Any]:
    hand, names = saved.hand, game.names
    return {
        "id": saved.id,
        "number": row.number,
        "kind": hand.kind,
        "out": None if hand.out is None else names[hand.out],
        "points": list(map(row.points.get, range(len(names)))),
        "counted": row.counted,
        "left": {names[seat]: typed(left) for seat, left in hand.left.items()},
        "doubled": hand.doubled,
        "seats": [names[seat] for seat in hand.seats],
        "dealer": names[row.dealer],
        "key": saved.key,
    }


def typed(left: Left) -> str | int:
    """As it can be sent back. Spaces alone would make `4 JS` read as four jacks too."""
    if isinstance(left, int):
        return left
    cards = list(map(str, left))
    plain = all(card.suit for card in left) or not any(card.suit for card in left)
    return (" " if plain and max(map(len, cards)) < 4 else ", ").join(cards)


def time_json(moment: datetime | None) -> str | None:
    return moment.isoformat(timespec="seconds").replace("+00:00", "Z") if moment else None
