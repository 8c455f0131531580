"""The house-rule and target fields, shared by a new game, a game in play and the usual rules."""

from collections.abc import Mapping
from typing import Any

from wtforms import BooleanField, Field, RadioField, SelectField

from scorekeeper.errors import Refusal
from scorekeeper.games.service.usual import GOAL_KEYS
from scorekeeper.scoring import Goal
from scorekeeper.scoring.presets import DEFAULT_PRESET, PRESETS, RANKS
from scorekeeper.web.forms import BaseForm, NumberField

AS_USUAL = {"": "Usual for the game"}
_VALUE_FIELDS = {rank: "value_" + rank.lower().replace(" ", "_") for rank in RANKS}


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
    empty_pile = RadioField(
        "When the draw pile runs out",
        choices={"shuffle": "Shuffle the discards", "pass": "Play on and pass"},
        default="shuffle",
    )
    preset = SelectField(
        "Game",
        choices={name: preset.title for name, preset in PRESETS.items()},
        default=DEFAULT_PRESET,
    )
    decks = SelectField(
        "Decks",
        choices={"": "As needed", "1": "One", "2": "Two", "3": "Three"},
        default="",
    )
    scoring = SelectField(
        "Scoring",
        choices={
            **AS_USUAL,
            "collect": "Winner collects: highest wins",
            "penalty": "Take your own cards: lowest wins",
        },
        default="",
    )
    cards_each = NumberField("Cards dealt to each")
    next_dealer = SelectField(
        "Next dealer", choices={"next": "Next seat", "winner": "Hand's winner"}, default="next"
    )
    double = SelectField(
        "Doubled hands",
        choices={**AS_USUAL, "on": "A hand can count twice", "off": "Never"},
        default="",
    )
    jokers = BooleanField("Two jokers in each deck")

    def value_fields(self) -> dict[str, Field]:
        return {rank: self[name] for rank, name in _VALUE_FIELDS.items()}

    def rule_changes(self) -> dict[str, Any]:
        """In the form that `make_rules` takes."""
        ranks = PRESETS[self.preset.data].values
        return {
            "preset": self.preset.data,
            "decks": int(self.decks.data) if self.decks.data else None,
            "scoring": self.scoring.data or None,
            "cards_each": self.cards_each.data,
            "empty_pile": self.empty_pile.data,
            "next_dealer": self.next_dealer.data,
            "double": self.double.data == "on" if self.double.data else None,
            "jokers": self.jokers.data,
            "values": {rank: self[_VALUE_FIELDS[rank]].data for rank in ranks},
        }

    def goal(self) -> dict[str, int]:
        figure = self.goal_figure.data
        return {} if figure is None else {self.goal_kind.data: figure}

    def field_for(self, refusal: Refusal) -> Field | None:
        name, _, rank = (refusal.field or "").partition(".")
        if name == "values" and rank:
            return self.value_fields()[rank]
        return self.goal_figure if name in GOAL_KEYS else super().field_for(refusal)


for _rank, _name in _VALUE_FIELDS.items():
    setattr(RuleFields, _name, NumberField(_rank))


def rule_data(departures: Mapping[str, Any]) -> dict[str, Any]:
    """What fills the fields in, from `Rules.departures` or the group's usual rules."""
    data = {key: value for key, value in departures.items() if key != "values"}
    if "decks" in data:
        data["decks"] = str(data["decks"])
    if "double" in data:
        data["double"] = "on" if data["double"] else "off"
    return data | {_VALUE_FIELDS[rank]: v for rank, v in departures.get("values", {}).items()}


def goal_data(goal: Goal, players: int | None = None) -> dict[str, Any]:
    """With `players`, a target per player is shown so only while it still gives the target."""
    if goal.hand_limit:
        return {"goal_kind": "hand_limit", "goal_figure": goal.hand_limit}
    if goal.per_player and (players is None or goal.per_player * players == goal.target):
        return {"goal_kind": "target_per_player", "goal_figure": goal.per_player}
    return {"goal_kind": "target", "goal_figure": goal.target}


def preset_data() -> dict[str, Any]:
    """What the script needs to show a preset's own figures in the blanks."""
    return {
        name: {
            "values": dict(preset.values),
            "deal": preset.deal,
            "scoring": preset.scoring,
            "double": "on" if preset.double_for else "off",
            "draws": bool(preset.wild),
        }
        for name, preset in PRESETS.items()
    }
