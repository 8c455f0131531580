"""People coming and going."""

from flask import Blueprint, Response

from scorekeeper.games.schemas.answers import answer
from scorekeeper.games.service import seating
from scorekeeper.web.api.body import Body

blueprint = Blueprint("api_seats", __name__)


@blueprint.post("/games/<id:game_id>/players")
def join(game_id: str) -> Response:
    body = Body("revision", "key", "player", "start", "after")
    offer = body.values.get("start")
    saved = seating.join_game(
        body.write(game_id),
        body.required("player", str),
        start=offer if offer and isinstance(offer, str) else body.optional("start", int),
        after=body.optional("after", str),
    )
    return answer(saved, 201)


@blueprint.patch("/games/<id:game_id>/players/<path:player>")
def change(game_id: str, player: str) -> Response:
    body = Body("revision", "key", "status", "start")
    saved = seating.change_seat(
        body.write(game_id, needs_revision=True),
        player,
        status=body.optional("status", str),
        start=body.optional("start", int),
    )
    return answer(saved)
