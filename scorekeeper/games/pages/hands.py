"""Scoring a hand without scripts, and opening, changing, removing and inserting hands."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.db.records import Game, SavedHand
from scorekeeper.games import wording
from scorekeeper.games.forms.game import one_tap, this_game, to_table
from scorekeeper.games.forms.hand import HandForm, hand_form
from scorekeeper.games.schemas.answers import hand_fields
from scorekeeper.games.schemas.requests import Entry
from scorekeeper.games.service import hands
from scorekeeper.games.service.changes import Saved, Write
from scorekeeper.scoring import Hand
from scorekeeper.scoring.sheet import Row

blueprint = Blueprint("hands", __name__, url_prefix="/games/<id:game_id>/hands")


@blueprint.route("/new", methods=["GET", "POST"])
def add(game_id: str) -> ResponseReturnValue:
    game = this_game(game_id)
    if game.sheet.finished and request.method == "GET":
        return to_table(game)
    form = hand_form(game, Hand(game.table.playing))
    after = hands.After(form.after.data or None)

    def save(write: Write, entry: Entry) -> Saved:
        # `after` guards a new hand, so a changed note or target need not hold it up.
        return hands.add_hand(replace(write, revision=None), entry, after=after)

    return _hand_page(form, save, "add", len(game.hands) + 1)


@blueprint.get("/<id:hand_id>")
def show(game_id: str, hand_id: str) -> str:
    game = this_game(game_id)
    saved, row = _find(game, hand_id)
    return render_template("games/hand.html", game=game, saved=saved, row=row)


@blueprint.route("/<id:hand_id>/edit", methods=["GET", "POST"])
def edit(game_id: str, hand_id: str) -> ResponseReturnValue:
    game = this_game(game_id)
    saved, row = _find(game, hand_id)
    return _hand_page(
        hand_form(game, saved.hand, filled=True),
        lambda write, entry: hands.correct_hand(write, hand_id, entry),
        "edit",
        row.number,
    )


@blueprint.route("/<id:hand_id>/insert", methods=["GET", "POST"])
def insert(game_id: str, hand_id: str) -> ResponseReturnValue:
    game = this_game(game_id)
    saved, row = _find(game, hand_id)
    return _hand_page(
        hand_form(game, saved.hand),
        lambda write, entry: hands.insert_hand(write, hand_id, entry),
        "insert",
        row.number,
    )


@blueprint.post("/<id:hand_id>/remove")
def remove(game_id: str, hand_id: str) -> ResponseReturnValue:
    game = this_game(game_id)
    one_tap(game, lambda write: hands.remove_hand(write, hand_id))
    return to_table(game)


@blueprint.post("/<id:hand_id>/restore")
def restore(game_id: str, hand_id: str) -> ResponseReturnValue:
    game = this_game(game_id)
    one_tap(game, lambda write: hands.restore_hand(write, hand_id))
    return to_table(game)


def _find(game: Game, hand_id: str) -> tuple[SavedHand, Row]:
    saved = hands.find_hand(game, hand_id)
    return saved, game.sheet.rows[game.hands.index(saved)]


def _hand_page(
    form: HandForm, save: Callable[[Write, Entry], Saved], action: str, number: int
) -> ResponseReturnValue:
    game, preview = form.game, None
    if form.submitted():
        with form.attempt():
            entry = form.entry()
            showing = form.needs_showing(entry)
            saved = save(form.write(preview=showing), entry)
            if saved.repeat or not showing:
                if action != "add" and number < len(saved.game.hands):
                    row = saved.game.sheet.rows[number - 1]
                    flash(f"Hand {number}: {wording.gains(saved.game, row)}.")
                return to_table(game)
            preview = saved.game
    if form.refusal and form.refusal.code in ("hand_conflict", "key_reused"):
        # The page now shows what is on the sheet, so saving again is a choice.
        form.after.data = game.hands[-1].id if game.hands else ""
    page = render_template(
        "games/hand_form.html",
        game=game,
        form=form,
        action=action,
        number=number,
        preview=preview,
        data=_keypad_data(form, action, number),
    )
    return page, form.status


def _keypad_data(form: HandForm, action: str, number: int) -> dict[str, Any] | None:
    """None where the plain form serves scripted browsers too."""
    if action == "add" or form.written or request.method == "POST" or "plain" in request.args:
        return None
    game = form.game
    hand = hand_fields(game, game.hands[number - 1], game.sheet.rows[number - 1])
    return {"game": wording.script_data(game), "hand": hand, "inserting": action == "insert"}
