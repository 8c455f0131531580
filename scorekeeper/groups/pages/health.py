"""For whatever watches the server."""

from flask import Blueprint, Response, jsonify

from scorekeeper.db.faults import STORAGE_FAULTS
from scorekeeper.groups import service as groups
from scorekeeper.web.access import public
from scorekeeper.web.errors import as_refusal

blueprint = Blueprint("health", __name__)


@blueprint.get("/healthz")
@public
def check() -> tuple[Response, int]:
    try:
        groups.home_group()
    except STORAGE_FAULTS as error:
        return jsonify(status="unavailable", detail=str(as_refusal(error))), 503
    return jsonify(status="ok"), 200
