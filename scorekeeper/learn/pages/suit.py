"""The suit that was named, large enough for the middle of the table."""

from flask import Blueprint, render_template

from scorekeeper.errors import NotFound
from scorekeeper.games.service import viewing
from scorekeeper.scoring import Rules
from scorekeeper.scoring.cards import COLOURS, SUITS
from scorekeeper.web.context import current_group

blueprint = Blueprint("suit", __name__)


@blueprint.app_template_global()
def suit_title(rules: Rules) -> str | None:
    """What this game calls its named suit. None if it has no such thing."""
    if not rules.wild:
        return None
    if rules.suits == COLOURS:
        return "Named colour"
    return "The jack’s wish" if "J" in rules.wild else "Named suit"


@blueprint.get("/games/<id:game_id>/suit")
def show(game_id: str) -> str:
    game = viewing.get_game(current_group().pk, game_id)
    rules = game.table.rules
    title = suit_title(rules)
    if title is None:
        raise NotFound(f"Nobody names a suit in {rules.title}.")
    suits = {suit: SUITS.get(suit, suit) for suit in rules.suits}
    return render_template("learn/suit.html", game=game, title=title, suits=suits)
