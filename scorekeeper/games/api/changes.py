"""What the routes that change a game share."""

from typing import Annotated

from pydantic import ConfigDict

from scorekeeper.games.schemas.answers import Game, whole_game
from scorekeeper.games.schemas.requests import Change, CheckedChange
from scorekeeper.games.service.changes import Key, Saved, Write
from scorekeeper.schemas import between
from scorekeeper.web.api import DIGITS, Query, request_content
from scorekeeper.web.context import current_group

_Revision = Annotated[int, between(0, 2**31 - 1)]


class Seen(Query):
    revision: Annotated[_Revision, DIGITS]


class MaybeSeen(Query):
    # A misspelt `revision` must not become a deletion with no check.
    model_config = ConfigDict(extra="forbid")

    revision: Annotated[_Revision | None, DIGITS] = None


def request_key(text: str | None) -> Key | None:
    return None if text is None else Key(text, request_content())


def write_to(game_id: str, body: Change | CheckedChange, *, preview: bool = False) -> Write:
    return Write(current_group().pk, game_id, body.revision, request_key(body.key), preview)


def created(saved: Saved) -> tuple[Game, bool]:
    return whole_game(saved.game), not saved.repeat
