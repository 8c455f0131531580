"""Export and import."""

from collections.abc import Collection
from typing import Any

from flask import Blueprint, Response, jsonify, request

from scorekeeper.errors import Invalid
from scorekeeper.scoring.limits import MAX_TARGET
from scorekeeper.scoring.presets import PRESETS
from scorekeeper.transfer.archive import MAX_ARCHIVE_BYTES
from scorekeeper.transfer.service.importing import import_file, pieces_of, spooled
from scorekeeper.transfer.service.reports import MAYBE_RUNNING, Report, Tally, carry_out
from scorekeeper.transfer.service.sheets import CHOICES, SheetOptions
from scorekeeper.web import downloads
from scorekeeper.web.access import body_limit
from scorekeeper.web.api.body import query_number
from scorekeeper.web.context import current_group

blueprint = Blueprint("api_data", __name__)

_OPTIONS = ("dry_run", *CHOICES, "target", "preset", "leave_out", "timezone")


@blueprint.get("/export")
def export() -> Response:
    as_csv = _choice("format", ("archive", "csv")) == "csv"
    return downloads.csv_download() if as_csv else downloads.archive_download()


@blueprint.post("/import")
@body_limit(MAX_ARCHIVE_BYTES)
def upload() -> tuple[Response, int]:
    """The body is the file itself."""
    # A misspelt `dry_run` must not become a real import.
    for name in request.args.keys() - _OPTIONS:
        raise Invalid(None, f"There is no option “{name[:40]}”. There are: {', '.join(_OPTIONS)}.")
    if request.mimetype == "multipart/form-data":
        raise Invalid("file", "Send the file itself as the body, and not as part of a form.")
    options = SheetOptions(
        **{name: _choice(name, choices) for name, choices in CHOICES.items()},
        target=query_number("target", 1, MAX_TARGET),
        preset=_choice("preset", PRESETS),
        leave_out=request.args.getlist("leave_out"),
    )
    dry_run = _choice("dry_run", ("true", "false")) == "true"
    zone = request.args.get("timezone")
    with spooled(pieces_of(request.stream)) as file:
        work = import_file(current_group().pk, file, options, dry_run=dry_run, timezone=zone)
        report = carry_out(work)
    return jsonify(_report_json(report)), 201 if report.adds_anything and not dry_run else 200


def _choice(name: str, choices: Collection[str]) -> Any:
    given = request.args.get(name)
    if given is not None and given not in choices:
        raise Invalid(name, f"“{name}” must be one of: {', '.join(choices)}.")
    return given


def _report_json(report: Report) -> dict[str, Any]:
    return {
        "kind": report.kind,
        "dry_run": report.dry_run,
        "added": _tally_json(report.added),
        "already_here": _tally_json(report.already_here),
        "differing": _tally_json(report.differing),
        "players": [
            {"name": share.name, "new": share.new, "games": share.games, "points": share.points}
            for share in report.players
        ],
        "usual_rules_added": report.takes_usual,
        "left_out": [{"name": each.name, "reason": each.reason} for each in report.left_out],
        "notices": [MAYBE_RUNNING] * report.maybe_running + report.notices,
    }


def _tally_json(tally: Tally) -> dict[str, Any]:
    games = [
        {
            "id": game.id,
            "night": game.night and game.night.isoformat(),
            "hands": game.hands,
            "players": [{"name": name, "total": total} for name, total in game.totals],
            "winners": game.winners,
            "differences": game.differences,
        }
        for game in tally.listed
    ]
    return {"count": tally.count, "hands": tally.hands, "in_bin": tally.binned, "games": games}
