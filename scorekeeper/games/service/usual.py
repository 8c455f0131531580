"""What a group usually plays: its house rules, and its own target for each player count."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from scorekeeper.db.engine import Tx, writing
from scorekeeper.db.records import Group
from scorekeeper.errors import Invalid
from scorekeeper.games.schemas.rules import GOAL_KEYS
from scorekeeper.groups import queries as groups
from scorekeeper.scoring import Goal, Rules, make_goal, make_rules
from scorekeeper.scoring.goal import preset_goal
from scorekeeper.scoring.limits import MAX_PLAYERS, MAX_TARGET, MIN_PLAYERS, whole_number
from scorekeeper.scoring.presets import DEFAULT_PRESET, PRESETS

PLAYER_COUNTS = range(MIN_PLAYERS, MAX_PLAYERS + 1)


@dataclass(frozen=True)
class Usual:
    rules: Mapping[str, Any] = field(default_factory=dict)
    """Departures from a preset, in the form that `make_rules` takes."""
    goal: Mapping[str, Any] = field(default_factory=dict)
    """One of `GOAL_KEYS`, or nothing for the preset's own."""
    targets: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    """By preset, then by player count. One of these comes before `goal`."""

    @property
    def preset(self) -> str:
        return str(self.rules.get("preset") or DEFAULT_PRESET)

    def rules_for(self, changes: Mapping[str, Any], players: int) -> Rules:
        """`changes` on top of the usual rules, unless they name another game."""
        if changes.get("preset") not in (None, self.preset):
            return make_rules(changes, players=players)
        merged = {**self.rules, **changes, "preset": self.preset}
        if isinstance(changes.get("values"), Mapping):
            merged["values"] = {**self.rules.get("values", {}), **changes["values"]}
        return make_rules(merged, players=players)

    def goal_for(self, rules: Rules, players: int) -> Goal:
        if target := self.targets.get(rules.preset, {}).get(str(players)):
            return make_goal(target=target)
        if self.goal and rules.preset == self.preset:
            return make_goal(**self.goal, players=players)
        return preset_goal(rules, players)

    def with_target(self, preset: str, players: int, target: int | None) -> "Usual":
        counts = {**self.targets.get(preset, {}), str(players): target}
        kept = {count: figure for count, figure in counts.items() if figure is not None}
        return replace(self, targets={**self.targets, preset: kept})


def usual_of(group: Group) -> Usual:
    return Usual(**json.loads(group.usual))


def save_usual(group: int, **parts: Mapping[str, Any]) -> Usual:
    """Replace the parts given, out of `rules`, `goal` and `targets`."""
    with writing(group) as tx:
        return store_usual(tx, group, replace(usual_of(groups.get_group(tx, group)), **parts))


def store_usual(tx: Tx, group: int, usual: Usual) -> Usual:
    usual = checked_usual(usual)
    groups.set_usual(tx, group, json.dumps(vars(usual)))
    return usual


def checked_usual(usual: Usual) -> Usual:
    """The same, in its stored spelling. Raises for anything that could not start a game."""
    made = make_rules(usual.rules)
    rules = made.departures()
    if usual.rules.get("decks") is not None:
        # One deck is no departure, but saying so stops the count following the players.
        rules["decks"] = made.decks
    goal = {key: figure for key, figure in usual.goal.items() if figure is not None}
    if set(goal) - set(GOAL_KEYS):
        raise Invalid("goal", f"A goal has one of: {', '.join(GOAL_KEYS)}.")
    if goal:
        make_goal(**goal, players=MAX_PLAYERS)
    for preset, counts in usual.targets.items():
        if preset not in PRESETS or not isinstance(counts, Mapping):
            raise Invalid("targets", 'Targets go by game, then players: {"uno": {"2": 250}}.')
        for count, target in counts.items():
            if count not in map(str, PLAYER_COUNTS):
                raise Invalid("targets", "Targets can be saved for 2 to 12 players.")
            what = f"The target for {count} players"
            whole_number(target, 1, MAX_TARGET, field=f"targets.{count}", what=what)
    return Usual(
        rules, goal, {preset: counts for preset, counts in usual.targets.items() if counts}
    )
