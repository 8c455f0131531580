"""The group's usual rules and targets."""

from flask import Blueprint, Response, jsonify

from scorekeeper.games.service.usual import save_usual, usual_of
from scorekeeper.web.api.body import Body
from scorekeeper.web.context import current_group

blueprint = Blueprint("api_usual", __name__)


@blueprint.get("/usual")
def show() -> Response:
    return jsonify(vars(usual_of(current_group())))


@blueprint.patch("/usual")
def change() -> Response:
    body = Body("rules", "goal", "targets")
    given = {name: body.optional(name, dict) for name in body.values}
    parts = {name: part for name, part in given.items() if part is not None}
    return jsonify(vars(save_usual(current_group().pk, **parts)))
