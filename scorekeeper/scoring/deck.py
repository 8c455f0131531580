"""The deck check: could these cards all be on the table at once?"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from scorekeeper.scoring import limits
from scorekeeper.scoring.cards import RANKS, Card, rank_named
from scorekeeper.scoring.errors import ImpossibleHand
from scorekeeper.scoring.rules import Rules

_DECKS_HOLD = {1: "one deck holds", 2: "two decks hold", 3: "three decks hold"}


def check_deck(cards: Iterable[Card], rules: Rules) -> None:
    """Raise `ImpossibleHand` if the decks in play do not hold all these cards."""
    cards = list(cards)
    for card in cards:
        if card.rank not in rules.deck:
            name = (
                rank_named(card.rank).plural if card.rank in RANKS else f"“{card.rank[:40]}” cards"
            )
            raise ImpossibleHand("not_in_deck", f"There are no {name} in this deck.")
        if card.suit and not (card.suit in rules.suits and rank_named(card.rank).suited):
            raise ImpossibleHand("not_in_deck", f"There is no {card.face} in this deck.")
    hold = _DECKS_HOLD[rules.decks]
    for rank, count in Counter(card.rank for card in cards).items():
        if count > rules.deck[rank]:
            held = f"That makes {count} {rank_named(rank).plural}"
            raise ImpossibleHand("too_many_cards", f"{held}, and {hold} only {rules.deck[rank]}.")
    for card, count in Counter(card for card in cards if card.suit).items():
        most = rules.deck[card.rank] // len(rules.suits)
        if count > most:
            raise ImpossibleHand(
                "too_many_cards", f"That makes {count} of the {card.face}, and {hold} only {most}."
            )


def decks_needed(cards: Iterable[Card], rules: Rules) -> int | None:
    """The fewest decks, from the table's own up, that hold these cards. None if none would."""
    cards = list(cards)
    for decks in range(rules.decks, limits.MAX_DECKS + 1):
        try:
            check_deck(cards, replace(rules, decks=decks))
        except ImpossibleHand:
            continue
        return decks
    return None
