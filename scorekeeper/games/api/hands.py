"""Hands: scoring and correcting."""

from scorekeeper.games.api.changes import Seen, created, write_to
from scorekeeper.games.schemas.answers import Game, ReadCards, whole_game
from scorekeeper.games.schemas.requests import Change, Correction, NextHand, TypedCards
from scorekeeper.games.service import hands, viewing
from scorekeeper.games.service.changes import Write
from scorekeeper.scoring import value_of
from scorekeeper.scoring.deck import check_deck
from scorekeeper.scoring.notation.reader import read_cards
from scorekeeper.web.api import Api, sent_body
from scorekeeper.web.context import current_group

blueprint = Api("api_hands", "Hands")

_HAND = {"out": "You", "left": {"Ada": "AS 4D JS JD", "Bo": 50}}
_CORRECTION = {"revision": 4, **_HAND}


@blueprint.operation(
    "POST /games/<id:game_id>/hands", "addHand", example={"key": "any unique text", **_HAND}
)
def add(game_id: str, body: NextHand) -> tuple[Game, bool]:
    """Score the next hand"""
    after = hands.After(body.after) if "after" in sent_body() else None
    return created(hands.add_hand(write_to(game_id, body), body, number=body.number, after=after))


@blueprint.operation(
    "PUT /games/<id:game_id>/hands/<int:number>", "correctHand", example=_CORRECTION
)
def correct(game_id: str, number: int, body: Correction) -> Game:
    """Replace a hand"""
    return whole_game(hands.correct_hand(write_to(game_id, body), number, body).game)


@blueprint.operation(
    "POST /games/<id:game_id>/hands/<int:number>/insert", "insertHand", example=_CORRECTION
)
def insert(game_id: str, number: int, body: Correction) -> tuple[Game, bool]:
    """Put a missed hand in ahead of this one"""
    return created(hands.insert_hand(write_to(game_id, body), number, body))


@blueprint.operation("DELETE /games/<id:game_id>/hands/<int:number>", "removeHand")
def remove(game_id: str, number: int, query: Seen) -> Game:
    """Remove a hand"""
    write = Write(current_group().pk, game_id, query.revision)
    return whole_game(hands.remove_hand(write, number).game)


@blueprint.operation(
    "POST /games/<id:game_id>/removed-hands/<id:hand_id>/restore", "restoreHand", example={}
)
def restore(game_id: str, hand_id: str, body: Change) -> Game:
    """Put a removed hand back in its place"""
    return whole_game(hands.restore_hand(write_to(game_id, body), hand_id).game)


@blueprint.operation(
    "POST /games/<id:game_id>/read-cards", "readCards", example={"cards": "two kings and an eight"}
)
def read(game_id: str, body: TypedCards) -> ReadCards:
    """See what typed cards mean in this game, storing nothing"""
    rules = viewing.get_game(current_group().pk, game_id).table.rules
    cards = read_cards(body.cards, rules)
    # How many of each the decks hold is checked with the whole hand.
    for card in cards:
        check_deck([card], rules)
    return ReadCards(cards=[str(card) for card in cards], points=value_of(cards, rules))
