"""Compares the length estimate with simulated games: python -m tools.check_estimate"""

from collections.abc import Iterator
from random import Random
from statistics import fmean, median

from scorekeeper.scoring import InvalidRules, Seat, Table, make_goal, make_rules, make_table
from scorekeeper.scoring.play.estimate import estimate_hands
from scorekeeper.scoring.play.simulation import simulate_game

GAMES = 101
HOUSE_TABLES = 60


def usual_tables() -> Iterator[Table]:
    for players in range(2, 9):
        yield make_table([str(seat) for seat in range(players)])


def house_tables(random: Random) -> Iterator[Table]:
    """Tables with every rule that bears on the length drawn at random."""
    while True:
        players = random.choice((2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 10, 12))
        changes = {
            "scoring": random.choice(("collect", "penalty")),
            "empty_pile": random.choice(("shuffle", "pass")),
            "decks": random.randint(1, 3),
            "jokers": random.choice((False, True)),
            "cards_each": random.choice((None, None, 4, 6, 8)),
            "values": random.choice(({}, {"8": 20}, {"8": 100}, {"A": 15, "2": 20, "Q": 40})),
        }
        target = random.choice((100, 200, 300, 500))
        seats = [Seat("0", random.choice((0, 0, target // 2))), *map(str, range(1, players))]
        try:
            yield make_table(seats, make_rules(changes, players=players), make_goal(target=target))
        except InvalidRules:
            continue


def compare(table: Table, games: int, random: Random) -> tuple[int, float]:
    """The estimate, and the median length of `games` simulated games."""
    starts = [seat.start for seat in table.seats]
    estimate = estimate_hands(table.rules, table.goal, len(starts), starts)
    assert estimate is not None
    return estimate, median(len(simulate_game(table, random)) for _ in range(games))


if __name__ == "__main__":
    random = Random(1)
    for table in usual_tables():
        print(len(table.seats), "players: estimate and median", *compare(table, 3 * GAMES, random))
    tables = house_tables(Random(2))
    pairs = [compare(next(tables), GAMES, random) for _ in range(HOUSE_TABLES)]
    misses = [abs(estimate - played) / played for estimate, played in pairs]
    print(f"{HOUSE_TABLES} tables with house rules: mean miss {fmean(misses):.1%}")
    print("within one hand:", sum(abs(estimate - played) <= 1 for estimate, played in pairs))
    print("the rest:", sorted(pair for pair in pairs if abs(pair[0] - pair[1]) > 1))
