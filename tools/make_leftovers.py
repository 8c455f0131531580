"""Rewrites scorekeeper/scoring/play/leftovers.py from simulated play. It takes a few minutes.

Run it after changing the model of play or the simple player: python -m tools.make_leftovers
"""

from collections.abc import Iterator
from itertools import product
from pathlib import Path
from random import Random
from statistics import fmean, pstdev

from scorekeeper.scoring import Rules, make_rules, score_hand, value_of
from scorekeeper.scoring.play.estimate import Leftovers, dearness
from scorekeeper.scoring.play.moves import WILD
from scorekeeper.scoring.play.simulation import simulate_hand

PLAYERS = (2, 3, 4, 6, 9, 12)
DEALT = (3, 5, 7, 10)
PLAYER_HANDS = 4_000
TABLE = Path(__file__).parent.parent / "scorekeeper" / "scoring" / "play" / "leftovers.py"
HEAD = '''"""What simulated hands leave. Written by tools/make_leftovers.py: do not edit.

By (empty pile, decks, jokers), then players, then cards dealt. A row is an `estimate.Leftovers`.
"""

LEFTOVERS: dict[tuple[str, int, bool], dict[int, dict[int, tuple[float, ...]]]] = {'''


def measure(rules: Rules, players: int, hands: int, random: Random) -> Leftovers:
    """Play `hands` hands and sum up what they leave."""
    seats = range(players)
    cards, variances, pots = [], [], []
    for _ in range(hands):
        hand = simulate_hand(rules, seats, 0, random)
        held = [left for left in hand.left.values() if not isinstance(left, int)]
        left = [card for each in held for card in each]
        squares = sum(len(each) ** 2 for each in held)
        variances.append((squares - len(left) ** 2 / players) / (players - 1))
        pots.append(len(left) * sum(score_hand(hand, rules).values()) / value_of(left, rules))
        cards += left
    dear = dearness(rules)
    return Leftovers(
        held=len(cards) / hands / players,
        held_variance=fmean(variances),
        pot=fmean(pots),
        pot_deviation=pstdev(pots),
        wild_share=fmean(card.rank in WILD for card in cards),
        dearness=fmean(dear[card.rank] for card in cards if card.rank in dear),
    )


def lines() -> Iterator[str]:
    yield HEAD
    for pile, decks, jokers in product(("shuffle", "pass"), (1, 2, 3), (False, True)):
        yield f'    ("{pile}", {decks}, {jokers}): {{'
        house = make_rules({"empty_pile": pile, "decks": decks, "jokers": jokers})
        for players in PLAYERS:
            yield f"        {players}: {{"
            most = (sum(house.deck.values()) - 1) // players
            for dealt in sorted({min(dealt, most) for dealt in DEALT}):
                rules = make_rules({"cards_each": dealt}, players=players, base=house)
                random = Random(f"{pile} {decks} {jokers} {players} {dealt}")
                row = measure(rules, players, PLAYER_HANDS // players, random)
                yield f"            {dealt}: {tuple(float(f'{figure:.3g}') for figure in row)},"
            yield "        },"
        yield "    },"
    yield "}"


if __name__ == "__main__":
    TABLE.write_text("\n".join(lines()) + "\n", encoding="utf-8")
