"""A game's watch links."""

from typing import Annotated

from scorekeeper.schemas import Answer, Given, Time, about
from scorekeeper.watch import queries, service
from scorekeeper.watch.pages import watch_url
from scorekeeper.web.api import Api
from scorekeeper.web.context import current_group

blueprint = Api("api_watch_links", "Watch links")

Follows = Annotated[bool, about("Whether the link goes on to the game's rematches.")]


class NewWatchLink(Given):
    follows: Follows = False


class WatchLink(Answer):
    key: str
    url: str
    follows: Follows
    game: Annotated[str, about("The game that it was made for.")]
    created_at: Time


class WatchLinks(Answer):
    watch_links: list[WatchLink]


@blueprint.operation("GET /games/<id:game_id>/watch-links", "listWatchLinks")
def index(game_id: str) -> WatchLinks:
    """List the links that show a game"""
    links = service.list_links(current_group().pk, game_id)
    return WatchLinks(watch_links=list(map(_answer, links)))


@blueprint.operation(
    "POST /games/<id:game_id>/watch-links", "makeWatchLink", example={"follows": True}
)
def make(game_id: str, body: NewWatchLink) -> tuple[WatchLink, bool]:
    """Make a game's read-only link, or get it again"""
    link, made = service.share_game(current_group().pk, game_id, follows=body.follows)
    return _answer(link), made


@blueprint.operation("DELETE /games/<id:game_id>/watch-links/<key>", "revokeWatchLink")
def revoke(game_id: str, key: str) -> WatchLinks:
    """Revoke a watch link, and list those that are left"""
    service.revoke_link(current_group().pk, game_id, key)
    return index(game_id)


def _answer(link: queries.WatchLink) -> WatchLink:
    return WatchLink.of(link, url=watch_url(link), game=link.game_id)
