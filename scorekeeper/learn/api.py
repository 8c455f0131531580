"""The games on offer, what may be played, and how long a game will take."""

from scorekeeper.games.service.usual import usual_of
from scorekeeper.learn import schemas
from scorekeeper.learn.service import hands_to_expect, rule_on_typed
from scorekeeper.scoring import Rules, make_goal
from scorekeeper.scoring.limits import MIN_PLAYERS
from scorekeeper.scoring.presets import PRESETS
from scorekeeper.web.api import Api
from scorekeeper.web.context import current_group

blueprint = Api("api_rules", "Rules")


@blueprint.operation("GET /presets", "listPresets")
def presets() -> schemas.Presets:
    """List the games on offer"""
    return schemas.Presets(presets=list(map(_preset, PRESETS.values())))


@blueprint.operation(
    "POST /legal-cards", "checkCards", example={"top": "8C", "named": "hearts", "cards": "2H KC 8D"}
)
def legal_cards(body: schemas.Turn) -> schemas.Ruling:
    """See which cards may go on the top card"""
    rules = usual_of(current_group()).rules_for(body.rules, MIN_PLAYERS)
    ruling = rule_on_typed(rules, body.top, body.named, body.cards)
    legal, illegal = list(map(str, ruling.legal)), list(map(str, ruling.illegal))
    return schemas.Ruling.of(ruling, top=str(ruling.top), legal=legal, illegal=illegal)


@blueprint.operation("POST /estimate", "estimateLength", example={"players": 3})
def estimate(body: schemas.PlannedGame) -> schemas.Estimate:
    """See about how many hands a game will take"""
    usual, players = usual_of(current_group()), body.players
    rules = usual.rules_for(body.rules, players)
    goal = make_goal(**body.goal, players=players) if body.goal else usual.goal_for(rules, players)
    hands, basis = hands_to_expect(current_group().pk, rules, goal, players) or (None, None)
    return schemas.Estimate.of(goal, hands=hands, basis=basis)


def _preset(rules: Rules) -> schemas.Preset:
    return schemas.Preset.of(
        rules,
        id=rules.preset,
        rules=rules.as_dict(),
        deal=[{"up_to_players": most, "cards_each": each} for most, each in rules.deal],
        target=None if rules.per_player else rules.target,
        target_per_player=rules.target if rules.per_player else None,
        has_checker=rules.modelled,
    )
