"""For whatever watches the server."""

from flask import Blueprint, Response, jsonify
from sqlalchemy import select

from scorekeeper.db.engine import glancing
from scorekeeper.db.faults import STORAGE_FAULTS
from scorekeeper.db.loss import check_soundness, damage_seen
from scorekeeper.db.models import GroupRow
from scorekeeper.web.access import public
from scorekeeper.web.errors import as_refusal

blueprint = Blueprint("health", __name__)
blueprint.add_app_template_global(damage_seen)


@blueprint.get("/healthz")
@public
def check() -> tuple[Response, int]:
    try:
        with glancing() as tx:
            tx.execute(select(GroupRow.pk).limit(1))
            check_soundness(tx)
    except STORAGE_FAULTS as error:
        return jsonify(status="unavailable", detail=str(as_refusal(error))), 503
    return jsonify(status="ok"), 200
