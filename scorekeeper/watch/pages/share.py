"""Making and revoking a game's watch links."""

from contextlib import suppress

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.errors import NotFound
from scorekeeper.games.pages.shared import this_game
from scorekeeper.groups.pages.invite import shared_origin
from scorekeeper.watch import service as watching
from scorekeeper.watch.queries import WatchLink
from scorekeeper.web.addresses import host_name, is_loopback
from scorekeeper.web.context import current_group, settings

blueprint = Blueprint("share", __name__)


@blueprint.app_template_global()
def watch_url(link: WatchLink) -> str:
    return shared_origin() + url_for("watch.show", key=link.key)


@blueprint.get("/games/<id:game_id>/share")
def show(game_id: str) -> str:
    game = this_game(game_id)
    return render_template(
        "watch/share.html",
        game=game,
        links=watching.list_links(game.group, game.id),
        alone=is_loopback(host_name(shared_origin().partition("://")[2])),
        keyed=settings().access != "open",
    )


@blueprint.post("/games/<id:game_id>/share")
def make(game_id: str) -> ResponseReturnValue:
    watching.share_game(current_group().pk, game_id, follows=request.form.get("follows") == "yes")
    return redirect(url_for(".show", game_id=game_id), 303)


@blueprint.post("/games/<id:game_id>/share/revoke")
def revoke(game_id: str) -> ResponseReturnValue:
    game = this_game(game_id, binned=True)
    # A second tap, or another phone, got there first.
    with suppress(NotFound):
        watching.revoke_link(game.group, game.id, request.form.get("link", ""))
    flash("That link is revoked. It shows nothing now.")
    return redirect(url_for(".show", game_id=game_id), 303)
