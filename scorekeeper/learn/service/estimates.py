"""About how many hands a game will take."""

from typing import Literal, NamedTuple

from scorekeeper.db.engine import glancing
from scorekeeper.learn.queries import recent_lengths
from scorekeeper.scoring import Goal, Rules
from scorekeeper.scoring.play.estimate import estimate_from_games, estimate_hands

RECENT_GAMES = 300


class Estimate(NamedTuple):
    hands: int
    basis: Literal["history", "simulation"]


def hands_to_expect(group: int, rules: Rules, goal: Goal, players: int) -> Estimate | None:
    """From the group's own like games if there are enough, else from a table of simulated play.

    None where there is no basis, and for a fixed number of hands, which needs no estimate.
    """
    if goal.target is None:
        return None
    with glancing() as tx:
        recent = recent_lengths(tx, group, rules, RECENT_GAMES)
    pace = _pace(rules, players)
    alike = [
        (game.target, game.hands)
        for game in recent
        if game.players == players and _pace(game.rules, players) == pace
    ]
    if hands := estimate_from_games(goal.target, alike):
        return Estimate(hands, "history")
    if hands := estimate_hands(rules, goal, players):
        return Estimate(hands, "simulation")
    return None


def _pace(rules: Rules, players: int) -> tuple[object, ...]:
    """The rules that bear on how fast points come. Who deals next is not one of them."""
    values = {rank: rules.values[rank] for rank in rules.deck}
    return values, rules.deck, rules.cards_dealt(players), rules.empty_pile, rules.double
