"""What a watch link opens. It never asks who the browser is, so everyone sees the same."""

import hmac
from typing import Any

from flask import Blueprint, Response, current_app, jsonify, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.db.records import Game
from scorekeeper.errors import Refusal
from scorekeeper.games import wording as board
from scorekeeper.watch import service as watching
from scorekeeper.watch.queries import WatchLink
from scorekeeper.web import rate_limit as throttle
from scorekeeper.web.access import public
from scorekeeper.web.csrf import sign

blueprint = Blueprint("watch", __name__)


class BadLink(Refusal):
    status = 404


@blueprint.get("/watch/<key>")
@public
def show(key: str) -> ResponseReturnValue:
    link = _require_link(key)
    game = watching.game_shown(link)
    page = render_template("watch/show.html", game=game, link=link, data=_script_data(link, game))
    return page, 200 if game else 404


@blueprint.get("/watch/<key>/revision")
@public
def revision(key: str) -> Response:
    link = _require_link(key)
    bookmark = request.args.get("at", "")
    game_id = bookmark.partition(".")[0]
    ours = bookmark.isascii() and hmac.compare_digest(bookmark, _bookmark(link, game_id))
    return jsonify(revision=watching.revision_shown(link, game_id if ours else None))


@blueprint.errorhandler(Refusal)
def refused(refusal: Refusal) -> ResponseReturnValue:
    """The usual error pages lead to the group, and the poll needs JSON outside the API."""
    wait = refusal.extra.get("retry_after")
    headers = {"Retry-After": str(wait)} if wait else {}
    if request.endpoint == "watch.show":
        return render_template("watch/ended.html", detail=str(refusal)), refusal.status, headers
    problem = jsonify(status=refusal.status, code=refusal.code, detail=str(refusal))
    problem.content_type = "application/problem+json"
    return problem, refusal.status, headers


def _require_link(key: str) -> WatchLink:
    link = watching.link_with_key(key)
    if link is None:
        throttle.count_bad_key()
        raise BadLink("bad_link", "This watch link has been revoked, or was not copied whole.")
    return link


def _bookmark(link: WatchLink, game_id: str) -> str:
    """Signed, or a watcher could ask after any game of the group."""
    return f"{game_id}.{sign(current_app.config['SECRET_KEY'], f'watch {link.key} {game_id}')}"


def _script_data(link: WatchLink, game: Game | None) -> dict[str, Any]:
    """The `Watched` type of `static/js/pages/watch.js`."""
    bookmark = _bookmark(link, game.id) if game and link.follows else None
    poll = {"poll": url_for(".revision", key=link.key, at=bookmark)}
    if game is None:
        nothing: dict[str, Any] = {"revision": None, "names": {}, "totals": {}, "open": False}
        return poll | nothing | {"result": "This game has been put away"}
    # Named one by one, so that nothing added for the scorer's page reaches a watcher.
    scorers = board.script_data(game)
    shown = {name: scorers[name] for name in ("names", "totals", "open", "result")}
    return poll | shown | {"revision": watching.fingerprint(link, game)}
