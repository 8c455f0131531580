"""Hands: scoring and correcting."""

from flask import Blueprint, Response, jsonify

from scorekeeper.errors import Invalid
from scorekeeper.games.api.games import MAX_REVISION
from scorekeeper.games.schemas.answers import answer
from scorekeeper.games.service import hands, viewing
from scorekeeper.games.service.changes import Write
from scorekeeper.games.service.entries import Entry
from scorekeeper.scoring import value_of
from scorekeeper.scoring.deck import check_deck
from scorekeeper.scoring.limits import MAX_DECKS, whole_number
from scorekeeper.scoring.notation.reader import read_cards
from scorekeeper.web.api.body import Body, query_number
from scorekeeper.web.context import current_group

blueprint = Blueprint("api_hands", __name__)

_FIELDS = ("key", "revision", "out", "left", "doubled", "seats", "dealer", "decks")


@blueprint.post("/games/<id:game_id>/hands")
def add(game_id: str) -> Response:
    body = Body("number", "after", *_FIELDS)
    saved = hands.add_hand(
        body.write(game_id),
        _entry(body),
        number=body.optional("number", int),
        after=hands.After(body.optional("after", str)) if "after" in body.values else None,
    )
    return answer(saved, 201)


@blueprint.put("/games/<id:game_id>/hands/<int:number>")
def correct(game_id: str, number: int) -> Response:
    body = Body("written", *_FIELDS)
    return answer(
        hands.correct_hand(body.write(game_id, needs_revision=True), number, _entry(body))
    )


@blueprint.post("/games/<id:game_id>/hands/<int:number>/insert")
def insert(game_id: str, number: int) -> Response:
    body = Body("written", *_FIELDS)
    write = body.write(game_id, needs_revision=True)
    return answer(hands.insert_hand(write, number, _entry(body)), 201)


@blueprint.delete("/games/<id:game_id>/hands/<int:number>")
def remove(game_id: str, number: int) -> Response:
    seen = query_number("revision", 0, MAX_REVISION)
    if seen is None:
        raise Invalid("revision", "Say which revision you saw: ?revision=4")
    return answer(hands.remove_hand(Write(current_group().pk, game_id, seen), number))


@blueprint.post("/games/<id:game_id>/removed-hands/<id:hand_id>/restore")
def restore(game_id: str, hand_id: str) -> Response:
    return answer(hands.restore_hand(Body("revision", "key").write(game_id), hand_id))


@blueprint.post("/games/<id:game_id>/read-cards")
def read(game_id: str) -> Response:
    """Shows back what typed cards mean. How many the decks hold is checked with the whole hand."""
    text = Body("cards").required("cards", str)
    rules = viewing.get_game(current_group().pk, game_id).table.rules
    cards = read_cards(text, rules)
    for card in cards:
        check_deck([card], rules)
    return jsonify(cards=[str(card) for card in cards], points=value_of(cards, rules))


def _entry(body: Body) -> Entry:
    decks = body.optional("decks", int)
    if decks is not None:
        whole_number(decks, 1, MAX_DECKS, field="decks", what="The number of decks")
    return Entry(
        out=body.optional("out", str),
        left=body.by_player("left", str, int) or {},
        doubled=bool(body.optional("doubled", bool)),
        seats=body.names("seats"),
        dealer=body.optional("dealer", str),
        decks=decks,
        written=body.by_player("written", int),
    )
