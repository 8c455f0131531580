"""A game's watch links."""

from typing import Any

from flask import Blueprint, Response, jsonify

from scorekeeper.games.schemas.answers import time_json
from scorekeeper.watch import service as watching
from scorekeeper.watch.pages.share import watch_url
from scorekeeper.watch.queries import WatchLink
from scorekeeper.web.api.body import Body
from scorekeeper.web.context import current_group

blueprint = Blueprint("api_watch_links", __name__)


@blueprint.get("/games/<id:game_id>/watch-links")
def index(game_id: str) -> Response:
    links = watching.list_links(current_group().pk, game_id)
    return jsonify(watch_links=[_link_json(link) for link in links])


@blueprint.post("/games/<id:game_id>/watch-links")
def make(game_id: str) -> tuple[Response, int]:
    follows = bool(Body("follows").optional("follows", bool))
    link, made = watching.share_game(current_group().pk, game_id, follows=follows)
    return jsonify(_link_json(link)), 201 if made else 200


@blueprint.delete("/games/<id:game_id>/watch-links/<key>")
def revoke(game_id: str, key: str) -> Response:
    watching.revoke_link(current_group().pk, game_id, key)
    return index(game_id)


def _link_json(link: WatchLink) -> dict[str, Any]:
    return {
        "key": link.key,
        "url": watch_url(link),
        "follows": link.follows,
        "game": link.game_id,
        "created_at": time_json(link.created_at),
    }
