"""Games: starting, reading, amending and finishing."""

from flask import Blueprint, Response, jsonify, request

from scorekeeper.errors import Invalid
from scorekeeper.games.schemas.answers import answer, summary_json
from scorekeeper.games.service import amending, finishing, starting, viewing
from scorekeeper.games.service.changes import Saved, Write
from scorekeeper.games.service.usual import GOAL_KEYS
from scorekeeper.web.api.body import Body, query_number
from scorekeeper.web.context import current_group

blueprint = Blueprint("api_games", __name__)

MAX_PAGE = 200
MAX_REVISION = 2**31 - 1


@blueprint.post("/games")
def start() -> Response:
    body = Body("players", "key", "dealer", "rules", "starts", "started_at", "timezone", *GOAL_KEYS)
    new = starting.NewGame(
        players=body.names("players") or [],
        dealer=body.optional("dealer", str),
        rules=body.optional("rules", dict) or {},
        goal=body.goal(),
        starts=body.by_player("starts", int) or {},
        started_at=body.moment("started_at"),
        timezone=body.optional("timezone", str),
    )
    return answer(starting.start_game(current_group().pk, new, body.key()), 201)


@blueprint.get("/games")
def index() -> Response:
    limit = query_number("limit", 1, MAX_PAGE) or 50
    games, cursor = viewing.list_games(current_group().pk, limit, request.args.get("cursor"))
    return jsonify(games=[summary_json(game) for game in games], next=cursor)


@blueprint.get("/games/<id:game_id>")
def show(game_id: str) -> Response:
    return answer(Saved(viewing.get_game(current_group().pk, game_id)))


@blueprint.get("/games/<id:game_id>/revision")
def revision(game_id: str) -> Response:
    return jsonify(revision=viewing.get_revision(current_group().pk, game_id))


@blueprint.patch("/games/<id:game_id>")
def amend(game_id: str) -> Response:
    fields = ("rules", "seating", "dealer", "note", "started_at", "timezone", *GOAL_KEYS)
    body = Body("revision", "key", "preview", *fields)
    amendment = amending.Amendment(
        rules=body.optional("rules", dict) or {},
        goal=body.goal(),
        seating=body.names("seating"),
        dealer=body.optional("dealer", str),
        note=body.optional("note", str),
        started_at=body.moment("started_at"),
        timezone=body.optional("timezone", str),
    )
    return answer(amending.amend_game(body.write(game_id, needs_revision=True), amendment))


@blueprint.post("/games/<id:game_id>/rematch")
def rematch(game_id: str) -> Response:
    # A game has one rematch, so these guard nothing. They are taken as on every other write.
    Body("key", "revision").write(game_id)
    return answer(starting.start_rematch(current_group().pk, game_id), 201)


@blueprint.post("/games/<id:game_id>/play-on")
def play_on(game_id: str) -> Response:
    body = Body("revision", "key", "to")
    return answer(finishing.play_on(body.write(game_id), body.optional("to", int)))


@blueprint.post("/games/<id:game_id>/stop")
def stop(game_id: str) -> Response:
    body = Body("revision", "key", "result")
    return answer(finishing.stop_game(body.write(game_id), body.required("result", str)))


@blueprint.delete("/games/<id:game_id>")
def delete(game_id: str) -> Response:
    # A misspelt `revision` must not become a deletion with no check.
    for name in request.args.keys() - {"revision"}:
        raise Invalid(None, f"There is no option “{name[:40]}”. There is only: revision.")
    seen = query_number("revision", 0, MAX_REVISION)
    return answer(finishing.delete_game(Write(current_group().pk, game_id, seen)))


@blueprint.post("/games/<id:game_id>/restore")
def restore(game_id: str) -> Response:
    return answer(finishing.restore_game(Body("revision", "key").write(game_id)))
