"""A simple player, and whole hands and games played by it. One seed gives one result."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random

from scorekeeper.scoring import limits
from scorekeeper.scoring.cards import SUITS, Card
from scorekeeper.scoring.hand import Hand
from scorekeeper.scoring.play.moves import WILD, Play
from scorekeeper.scoring.rules import Rules
from scorekeeper.scoring.sheet import Row, ends_game, next_deal, next_row
from scorekeeper.scoring.table import Table


def take_turn(play: Play, random: Random, *, wary: bool = True) -> None:
    """Draw if need be, then play or pass, by the lessons of the worked example.

    A player who is not `wary` forgets the last of them, and holds an eight too long.
    """
    while not (legal := play.legal_cards()):
        if not play.can_draw:
            play.pass_turn()
            return
        play.draw()
    card = legal[0] if len(legal) == 1 else _best_card(play, legal, wary)
    play.play(card, _best_suit(play.held[play.turn], random) if card.rank in WILD else None)


def _best_card(play: Play, legal: list[Card], wary: bool) -> Card:
    """The dearest card, keeping eights back until somebody is about to go out."""
    plain = [card for card in legal if card.rank not in WILD]
    if plain and not (wary and any(len(cards) == 1 for cards in play.held.values())):
        legal = plain
    values = play.rules.values
    return max(legal, key=lambda card: values[card.rank])


def _best_suit(held: list[Card], random: Random) -> str:
    """The suit that the player holds most of."""
    suits = [card.suit for card in held if card.rank not in WILD]
    most = max(map(suits.count, SUITS))
    return random.choice([suit for suit in SUITS if suits.count(suit) == most])


def simulate_hand(
    rules: Rules, seats: Sequence[int], dealer: int, random: Random, *, unwary: Collection[int] = ()
) -> Hand:
    """Deal and play one hand. Raises `InvalidRules` for a game whose play is not modelled."""
    play = Play.deal(rules, seats, dealer, random)
    while not play.over:
        take_turn(play, random, wary=play.turn not in unwary)
    return play.result()


def simulate_game(table: Table, random: Random) -> list[Hand]:
    """The hands of a whole game: to its finish, or to the most hands that a game can hold."""
    rows: list[Row] = []
    later = replace(table, sitting_out=(), next_dealer=None)
    while len(rows) < limits.MAX_HANDS and not (rows and ends_game(table, rows[-1])):
        deal = next_deal(table, rows)
        hand = simulate_hand(table.rules, deal.seats, deal.dealer, random)
        if table.next_dealer == deal.dealer:
            hand = replace(hand, dealer=deal.dealer)
        rows.append(next_row(table, rows, hand))
        table = later
    return [row.hand for row in rows]
