"""The games on offer, what may be played, and how long a game will take."""

from typing import Any

from flask import Blueprint, Response, jsonify

from scorekeeper.games.service.usual import GOAL_KEYS, usual_of
from scorekeeper.learn.service.checker import rule_on_typed
from scorekeeper.learn.service.estimates import hands_to_expect
from scorekeeper.scoring import make_goal, make_rules
from scorekeeper.scoring.limits import MIN_PLAYERS
from scorekeeper.scoring.presets import PRESETS
from scorekeeper.web.api.body import Body
from scorekeeper.web.context import current_group

blueprint = Blueprint("api_rules", __name__)


@blueprint.get("/presets")
def presets() -> Response:
    return jsonify(presets=[_preset_json(name) for name in PRESETS])


@blueprint.post("/legal-cards")
def legal_cards() -> Response:
    body = Body("top", "named", "cards", "rules")
    rules = usual_of(current_group()).rules_for(body.optional("rules", dict) or {}, MIN_PLAYERS)
    ruling = rule_on_typed(
        rules, body.required("top", str), body.optional("named", str), body.optional("cards", str)
    )
    return jsonify(
        top=str(ruling.top),
        named=ruling.named,
        follows=ruling.follows,
        legal=list(map(str, ruling.legal)),
        illegal=list(map(str, ruling.illegal)),
    )


@blueprint.post("/estimate")
def estimate() -> Response:
    body = Body("players", "rules", *GOAL_KEYS)
    group, players = current_group(), body.required("players", int)
    usual = usual_of(group)
    rules = usual.rules_for(body.optional("rules", dict) or {}, players)
    given = body.goal()
    goal = make_goal(**given, players=players) if given else usual.goal_for(rules, players)
    expected = hands_to_expect(group.pk, rules, goal, players)
    return jsonify(
        target=goal.target,
        hand_limit=goal.hand_limit,
        hands=expected and expected.hands,
        basis=expected and expected.basis,
    )


def _preset_json(name: str) -> dict[str, Any]:
    preset, rules = PRESETS[name], make_rules({"preset": name})
    return {
        "id": name,
        "title": preset.title,
        "rules": rules.as_dict(),
        "deck": dict(rules.deck),
        "suits": preset.suits,
        "wild": preset.wild,
        "deal": [{"up_to_players": most, "cards_each": each} for most, each in preset.deal],
        "target": None if preset.per_player else preset.target,
        "target_per_player": preset.target if preset.per_player else None,
        "double_for": preset.double_for,
        "has_checker": rules.modelled,
    }
