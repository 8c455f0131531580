"""The script that previews a hand is held to the Python that decides it."""

from random import Random

from scorekeeper.games.wording import script_rules
from scorekeeper.scoring import Hand, make_rules, score_hand
from scorekeeper.scoring.cards import RANKS, Card
from scorekeeper.scoring.deck import decks_needed
from scorekeeper.scoring.presets import PRESETS
from scorekeeper.web.assets import release

PREVIEW = """async ([address, cases]) => {
  const { points, deckProblem } = await import(address);
  return cases.map(([hand, rules]) =>
    [points(hand, rules), Math.min(deckProblem(hand, rules)?.decks ?? rules.decks, 4)]);
}"""


def random_case(random):
    preset = random.choice(list(PRESETS))
    changes = {
        "preset": preset,
        "scoring": random.choice(["collect", "penalty"]),
        "decks": random.randint(1, 3),
        "double": random.random() < 0.5,
        "jokers": preset != "uno" and random.random() < 0.5,
        "values": {"7": random.randint(0, 99)},
    }
    rules = make_rules(changes)
    seats = tuple(range(random.randint(2, 6)))
    out = random.choice([None, None, *seats])
    ranks = random.sample(list(rules.deck), random.randint(1, 5))

    def card():
        rank = random.choice(ranks)
        suited = RANKS[rank].suited and random.random() < 0.3
        return Card(rank, random.choice(PRESETS[preset].suits) if suited else None)

    def held():
        cards = tuple(card() for _ in range(random.randint(1, 5)))
        return random.choice([cards, random.choice([0, 10, 10, 25])])

    left = {seat: held() for seat in seats if seat != out}
    return Hand(seats, out, left, random.random() < 0.5), rules


def test_the_script_and_the_server_agree_on_points_and_decks(phone):
    random = Random(8)
    sent, expected = [], []
    for hand, rules in (random_case(random) for _ in range(400)):
        left = {
            f"p{s}": v if isinstance(v, int) else list(map(str, v)) for s, v in hand.left.items()
        }
        out = None if hand.out is None else f"p{hand.out}"
        seats = [f"p{seat}" for seat in hand.seats]
        sent.append([{"seats": seats, "out": out, "left": left, "doubled": hand.doubled}])
        sent[-1].append(script_rules(rules))
        cards = [card for held in hand.left.values() if isinstance(held, tuple) for card in held]
        points = {f"p{seat}": gain for seat, gain in score_hand(hand, rules).items()}
        expected.append([points, decks_needed(cards, rules) or 4])
    assert {decks for _, decks in expected} == {1, 2, 3, 4}
    assert phone.evaluate(PREVIEW, [f"/static/{release()}/js/keypad/preview.js", sent]) == expected
