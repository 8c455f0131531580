"""Fixing a rule or the target in mid-game, after showing what it would change."""

from flask import Blueprint, flash, render_template, request
from flask.typing import ResponseReturnValue

from scorekeeper.db.records import Game
from scorekeeper.games.forms.game import GameForm, this_game, to_table
from scorekeeper.games.forms.rules import RuleFields, goal_data, rule_data, script_data
from scorekeeper.games.schemas.requests import Amendment
from scorekeeper.games.service.amending import amend_game

blueprint = Blueprint("house_rules", __name__)


class HouseRulesForm(GameForm, RuleFields):
    pass


@blueprint.route("/games/<id:game_id>/house-rules", methods=["GET", "POST"])
def change(game_id: str) -> ResponseReturnValue:
    game = this_game(game_id)
    rules = game.table.rules
    goal = goal_data(game.table.goal, len(game.table.seating))
    form = HouseRulesForm(game, **rule_data(rules.departures() | {"decks": rules.decks}), **goal)
    if form.submitted() and "back" not in request.form:
        # An untouched target keeps its memory of what was first agreed.
        untouched = form.goal() == {goal["goal_kind"]: goal["goal_figure"]}
        amendment = Amendment(rules=form.rule_changes(), **({} if untouched else form.goal()))
        with form.attempt():
            if "confirm" not in request.form:
                after = amend_game(form.write(preview=True), amendment).game
                if _scores(after) != _scores(game):
                    return render_template("games/rescore.html", game=game, after=after)
            amend_game(form.write(), amendment)
            flash("The rules are changed.")
            return to_table(game)
    data = script_data() | {"players": len(game.table.seating)}
    data["target"] = game.table.goal.target
    return render_template("games/house_rules.html", game=game, form=form, data=data), form.status


def _scores(game: Game) -> object:
    sheet = game.sheet
    return sheet.state, sheet.winners, [(row.points, row.counted) for row in sheet.rows]
