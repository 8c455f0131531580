"""The house-rule and target fields, shared by a new game, a game in play and the usual rules."""

from collections.abc import Mapping
from typing import Any

from wtforms import BooleanField, Field, RadioField, SelectField

from scorekeeper.errors import Refusal
from scorekeeper.games.schemas.rules import GOAL_KEYS
from scorekeeper.scoring import Goal
from scorekeeper.scoring.cards import RANKS
from scorekeeper.scoring.house_rules import HouseRule
from scorekeeper.scoring.presets import DEFAULT_PRESET, PRESETS
from scorekeeper.scoring.rules import HOUSE_RULES
from scorekeeper.web.forms import BaseForm, NumberField

_RANKS = dict.fromkeys([*RANKS, *(rank for rules in PRESETS.values() for rank in rules.values)])
_VALUE_FIELDS = {rank: "value_" + rank.lower().replace(" ", "_") for rank in _RANKS}
# The rules on which the games differ. A form leaves these blank to mean the chosen game's own.
_BY_GAME = {
    name for name in HOUSE_RULES if len({vars(game)[name] for game in PRESETS.values()}) > 1
}


def _posted(value: object) -> str:
    """A rule's value as a form spells it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return "" if value is None else str(value)


def _rule_field(name: str, rule: HouseRule) -> Field:
    if not rule.choices:
        return NumberField(rule.label)
    labels = {_posted(value): choice.label for value, choice in rule.choices.items()}
    if name in _BY_GAME or "" in labels:
        return SelectField(rule.label, choices={"": "Usual for the game"} | labels, default="")
    usual = getattr(PRESETS[DEFAULT_PRESET], name)
    if isinstance(usual, bool):
        return BooleanField(rule.label, default=usual)
    kind = RadioField if rule.asked_first else SelectField
    return kind(rule.label, choices=labels, default=usual)


class RuleFields(BaseForm):
    """A blank follows the preset, so that choosing another game works without scripts too."""

    goal_kind = RadioField(
        "Play to",
        choices={
            "target_per_player": "Points per player",
            "target": "A flat total",
            "hand_limit": "Number of hands",
        },
        default="target_per_player",
    )
    goal_figure = NumberField("How many")
    preset = SelectField(
        "Game",
        choices={name: preset.title for name, preset in PRESETS.items()},
        default=DEFAULT_PRESET,
    )

    def value_fields(self) -> dict[str, Field]:
        return {rank: self[name] for rank, name in _VALUE_FIELDS.items()}

    def rule_changes(self) -> dict[str, Any]:
        """In the form that `make_rules` takes."""
        changes = {"preset": self.preset.data}
        for name, rule in HOUSE_RULES.items():
            changes[name] = self[name].data
            if isinstance(changes[name], str):
                changes[name] = {_posted(value): value for value in rule.choices}.get(changes[name])
        ranks = PRESETS[self.preset.data].values
        return changes | {"values": {rank: self[_VALUE_FIELDS[rank]].data for rank in ranks}}

    def goal(self) -> dict[str, Any]:
        figure = self.goal_figure.data
        return {} if figure is None else {self.goal_kind.data: figure}

    def field_for(self, refusal: Refusal) -> Field | None:
        name, _, rank = (refusal.field or "").partition(".")
        if name == "values" and rank:
            return self.value_fields()[rank]
        return self.goal_figure if name in GOAL_KEYS else super().field_for(refusal)


for _name, _rule in HOUSE_RULES.items():
    setattr(RuleFields, _name, _rule_field(_name, _rule))
for _rank, _name in _VALUE_FIELDS.items():
    setattr(RuleFields, _name, NumberField(_rank))


def rule_data(departures: Mapping[str, Any]) -> dict[str, Any]:
    """What fills the fields in, from `Rules.departures` or the group's usual rules."""
    data = {key: value for key, value in departures.items() if key != "values"}
    for name in data.keys() & HOUSE_RULES:
        if getattr(RuleFields, name).field_class is SelectField:
            data[name] = _posted(data[name])
    return data | {_VALUE_FIELDS[rank]: v for rank, v in departures.get("values", {}).items()}


def goal_data(goal: Goal, players: int | None = None) -> dict[str, Any]:
    """With `players`, a target per player is shown so only while it still gives the target."""
    if goal.hand_limit:
        return {"goal_kind": "hand_limit", "goal_figure": goal.hand_limit}
    if goal.per_player and (players is None or goal.per_player * players == goal.target):
        return {"goal_kind": "target_per_player", "goal_figure": goal.per_player}
    return {"goal_kind": "target", "goal_figure": goal.target}


def script_data() -> dict[str, Any]:
    """The `Preset` and `HouseRule` types of `static/js/pages/rule-fields.js`."""
    presets = {
        preset: {
            "values": rules.values,
            "deal": rules.deal,
            "usual": {name: _posted(getattr(rules, name)) for name in HOUSE_RULES},
            "lacks": [name for name, rule in HOUSE_RULES.items() if not rule.applies(rules)],
        }
        for preset, rules in PRESETS.items()
    }
    house_rules = {
        name: {
            "choices": {_posted(value): (value, it.brief) for value, it in rule.choices.items()},
            "brief": rule.brief,
            "byGame": name in _BY_GAME,
        }
        for name, rule in HOUSE_RULES.items()
    }
    return {"presets": presets, "houseRules": house_rules}
