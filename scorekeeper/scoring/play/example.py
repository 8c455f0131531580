"""The worked example: one hand for three players, as data and as the model plays it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from random import Random

from scorekeeper.scoring.cards import Card, card_from_plain
from scorekeeper.scoring.hand import Hand
from scorekeeper.scoring.play.moves import Play, all_cards
from scorekeeper.scoring.table import make_table


@dataclass(frozen=True)
class Move:
    """One turn: any cards drawn, then the card played and the suit that it named."""

    seat: int
    card: Card
    named: str | None = None
    drawn: tuple[Card, ...] = ()


@dataclass(frozen=True)
class Step:
    move: Move
    onto: Card
    held: Mapping[int, tuple[Card, ...]]
    """By seat, after the move."""


@dataclass(frozen=True)
class Replay:
    steps: tuple[Step, ...]
    hand: Hand


def _cards(text: str) -> tuple[Card, ...]:
    return tuple(map(card_from_plain, text.split()))


YOU, ADA, BO = range(3)
TABLE = make_table(["You", "Ada", "Bo"], dealer=BO)
DEALT = {
    YOU: _cards("9H KC 3C 8D 4S"),
    ADA: _cards("KH 6C AS 4D JS"),
    BO: _cards("7H QS 8C JC 8S"),
}
TURNED_UP = Card("9", "C")
_DRAWN = _cards("2S JD 9S")
_SEEN = {TURNED_UP, *_DRAWN}.union(*DEALT.values())
DRAW_PILE = (*_DRAWN, *(card for card in all_cards(TABLE.rules) if card not in _SEEN))
MOVES = (
    Move(YOU, Card("K", "C")),
    Move(ADA, Card("K", "H")),
    Move(BO, Card("7", "H")),
    Move(YOU, Card("9", "H")),
    Move(ADA, Card("9", "S"), drawn=_DRAWN),
    Move(BO, Card("Q", "S")),
    Move(YOU, Card("4", "S")),
    Move(ADA, Card("2", "S")),
    Move(BO, Card("8", "C"), named="H"),
    Move(YOU, Card("8", "D"), named="C"),
    Move(ADA, Card("6", "C")),
    Move(BO, Card("J", "C")),
    Move(YOU, Card("3", "C")),
)


def start() -> Play:
    """The example, dealt and ready for the first move."""
    return Play(TABLE.rules, DEALT, (TURNED_UP, *DRAW_PILE), TABLE.first_dealer, Random(0))


@cache
def replay() -> Replay:
    """Every move, made through the model, and the hand that they end in."""
    play = start()
    steps = []
    for move in MOVES:
        onto = play.top
        for _ in move.drawn:
            play.draw()
        play.play(move.card, move.named)
        steps.append(Step(move, onto, {seat: tuple(cards) for seat, cards in play.held.items()}))
    return Replay(tuple(steps), play.result())
