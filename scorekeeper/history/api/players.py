"""Players: the league table, their figures, the group's records, and housekeeping."""

from collections.abc import Mapping
from typing import Any

from flask import Blueprint, Response, jsonify, request

from scorekeeper.db.records import Player
from scorekeeper.history.api.nights import date_json
from scorekeeper.history.queries.statistics import Feat, Tally
from scorekeeper.history.service import roster, statistics
from scorekeeper.history.service.scope import read_scope
from scorekeeper.web.api.body import Body
from scorekeeper.web.context import current_group

blueprint = Blueprint("api_players", __name__)

_COUNTS = ("games", "wins", "shared_wins", "hands", "hands_won")


@blueprint.get("/players")
def league() -> Response:
    found = statistics.get_league(current_group().pk, read_scope(request.args))
    ranked = [
        _figures_json(own.player, own.overall, own.variants) | {"rank": own.rank}
        for own in found.standings
    ]
    absent = [_figures_json(player, Tally(), {}) | {"rank": None} for player in found.absent]
    return jsonify(players=ranked + absent)


@blueprint.get("/players/<path:player>")
def show(player: str) -> Response:
    career = statistics.get_career(current_group().pk, player)
    figures = _figures_json(career.player, career.overall, career.variants)
    for variant, own in figures["by_game"].items():
        best = career.best_hands.get(variant)
        own["best_hand"] = best and _feat_json(best)
    return jsonify(
        **figures,
        streak=career.streak,
        longest_streak=career.longest_streak,
        recent=[
            {
                "game_id": finish.game_id,
                "night": date_json(finish.night),
                "won": bool(finish.wins),
                "place": finish.place,
            }
            for finish in career.recent
        ],
        months=[
            {"month": f"{month:%Y-%m}", "games": games, "wins": wins}
            for month, games, wins in career.months
        ],
        head_to_head=[
            {"id": one.rival.id, "name": one.rival.name}
            | {"games": one.games, "ahead": one.ahead, "behind": one.behind}
            for one in career.rivalries
        ],
    )


@blueprint.patch("/players/<path:player>")
def amend(player: str) -> Response:
    body = Body("name", "retired")
    name, retired = body.optional("name", str), body.optional("retired", bool)
    amended = roster.amend_player(current_group().pk, player, name=name, retired=retired)
    return jsonify(_player_json(amended))


@blueprint.post("/players/<path:player>/merge")
def merge(player: str) -> Response:
    into = Body("into").required("into", str)
    return jsonify(_player_json(roster.merge_players(current_group().pk, player, into)))


@blueprint.get("/records")
def records() -> Response:
    scope = read_scope({"game": request.args.get("game", "")})
    found = statistics.get_records(current_group().pk, scope)
    held = {
        name: {"player": player.name, **_feat_json(feat)}
        for name, (player, feat) in found.held.items()
    }
    return jsonify(game=found.variant, games=found.variants, records=held)


def _player_json(player: Player) -> dict[str, Any]:
    return {"id": player.id, "name": player.name, "retired": player.retired}


def _figures_json(player: Player, overall: Tally, variants: Mapping[str, Tally]) -> dict[str, Any]:
    by_game = {
        variant: tally._asdict() | {"average_left": tally.average_left}
        for variant, tally in variants.items()
    }
    counts = {name: getattr(overall, name) for name in _COUNTS}
    return _player_json(player) | counts | {"by_game": by_game}


def _feat_json(feat: Feat) -> dict[str, Any]:
    return {"figure": feat.figure, "game_id": feat.game_id, "night": date_json(feat.night)}
