"""What the pages of one game share."""

from collections.abc import Callable

from flask import flash, redirect
from werkzeug import Response

from scorekeeper.db.records import Game
from scorekeeper.games.service import viewing
from scorekeeper.games.service.changes import Write
from scorekeeper.web.context import current_group
from scorekeeper.web.forms import GameForm


def this_game(game_id: str, *, binned: bool = False) -> Game:
    return viewing.get_game(current_group().pk, game_id, binned=binned)


def to_table(game: Game) -> Response:
    return redirect(f"/games/{game.id}", 303)


def one_tap(game: Game, act: Callable[[Write], object]) -> bool:
    """Carry out a form that is only a button. With nothing typed to keep, a refusal is flashed."""
    form = GameForm(game)
    with form.attempt():
        act(form.write())
    if form.refusal:
        flash(str(form.refusal))
    return form.refusal is None
