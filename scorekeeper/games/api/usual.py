"""The group's usual rules and targets."""

from scorekeeper.games.schemas.rules import Usual, UsualChanges
from scorekeeper.games.service.usual import save_usual, usual_of
from scorekeeper.web.api import Api
from scorekeeper.web.context import current_group

blueprint = Api("api_usual", "Usual rules")

_EXAMPLE = {"rules": {"values": {"8": 25}}, "targets": {"crazy-eights": {"2": 150}}}


@blueprint.operation("GET /usual", "getUsual")
def show() -> Usual:
    """Read what a new game starts from"""
    return Usual.of(usual_of(current_group()))


@blueprint.operation("PATCH /usual", "changeUsual", example=_EXAMPLE)
def change(body: UsualChanges) -> Usual:
    """Replace the whole of each part that is given"""
    parts = {name: part for name, part in body if part is not None}
    return Usual.of(save_usual(current_group().pk, **parts))
