"""Looking back at games: nights, the bin, a game's review, and games scored on paper."""

from datetime import date
from typing import Any

from flask import Blueprint, Response, jsonify, request

from scorekeeper.db.records import Game
from scorekeeper.errors import Invalid
from scorekeeper.games.api.games import MAX_PAGE
from scorekeeper.games.schemas.answers import answer, time_json
from scorekeeper.games.service import viewing
from scorekeeper.history.queries.nights import Listed
from scorekeeper.history.service import nights as history
from scorekeeper.history.service.paper import PaperGame, enter_paper_game
from scorekeeper.history.service.reviewing import review_game
from scorekeeper.history.service.scope import Scope, read_scope
from scorekeeper.history.wording import result_text
from scorekeeper.scoring.story import Moment
from scorekeeper.web.api.body import Body, query_number
from scorekeeper.web.context import current_group

blueprint = Blueprint("api_history", __name__)

_PERFORMANCE = ("total", "place", "hands", "hands_won", "best_hand", "wilds", "wilds_cost")


@blueprint.get("/nights")
def nights() -> Response:
    args = request.args
    found = _page(read_scope(args), player=args.get("player"), state=args.get("state"))
    return jsonify(nights=[_night_json(night) for night in found.nights], next=found.next)


@blueprint.get("/bin")
def binned() -> Response:
    found = _page(Scope(), binned=True)
    games = [_listed_json(game) for night in found.nights for game in night.games]
    return jsonify(games=games, next=found.next)


@blueprint.get("/games/<id:game_id>/review")
def review(game_id: str) -> Response:
    game = viewing.get_game(current_group().pk, game_id)
    found = review_game(game)
    story = found.story
    return jsonify(
        id=game.id,
        minutes=found.minutes,
        players=[
            {"id": game.players[seat].id, "name": game.names[seat]}
            | {name: getattr(own, name) for name in _PERFORMANCE}
            for seat, own in found.seats
        ],
        biggest_hand=_moment_json(game, story.biggest_hand),
        lead_changes=[_moment_json(game, moment) for moment in story.leads[1:]],
        costliest_wilds=_moment_json(game, story.costliest_wilds),
        text=result_text(game, found),
    )


@blueprint.post("/games/paper")
def paper() -> Response:
    body = Body("key", "points", "started_at", "timezone", "preset", "scoring", "note")
    columns = [
        (name, given if isinstance(given, list) else [given])
        for name, given in (body.by_player("points", int, list) or {}).items()
    ]
    if any(points is not None and type(points) is not int for _, own in columns for points in own):
        raise Invalid(
            "points", "A list of points holds whole numbers, and null for a hand sat out."
        )
    started_at = body.moment("started_at")
    if started_at is None:
        raise Invalid("started_at", "Give “started_at”: the date on which the game was played.")
    entered = PaperGame(
        columns,
        started_at,
        body.optional("timezone", str),
        body.optional("preset", str),
        body.optional("scoring", str),
        body.optional("note", str) or "",
    )
    return answer(enter_paper_game(current_group().pk, entered, body.key()), 201)


def date_json(day: date | None) -> str | None:
    return day.isoformat() if day else None


def _page(scope: Scope, **narrowing: Any) -> history.History:
    limit = query_number("limit", 1, MAX_PAGE) or history.PAGE
    cursor = request.args.get("cursor")
    return history.get_history(current_group().pk, scope, cursor=cursor, limit=limit, **narrowing)


def _night_json(night: history.Night) -> dict[str, Any]:
    return {
        "night": date_json(night.date),
        "winners": [player.name for player in night.winners],
        "players": [{"id": one.id, "name": one.name, "wins": wins} for one, wins in night.wins],
        "games": [_listed_json(game) for game in night.games],
    }


def _listed_json(game: Listed) -> dict[str, Any]:
    return {
        "id": game.id,
        "state": game.state,
        "game": f"{game.preset}:{game.scoring}",
        "night": date_json(game.night),
        "started_at": time_json(game.started_at),
        "winners": [game.players[seat].name for seat in game.winners],
        "players": [
            {"id": player.id, "name": player.name, "total": total}
            for player, total in zip(game.players, game.totals, strict=True)
        ],
        "note": game.note,
    }


def _moment_json(game: Game, moment: Moment | None) -> dict[str, Any] | None:
    if moment is None:
        return None
    return {"hand": moment.hand, "player": game.names[moment.seat], "points": moment.points}
