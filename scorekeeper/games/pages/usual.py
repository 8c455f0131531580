"""The group's usual rules and targets."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from wtforms import Field

from scorekeeper.errors import Refusal
from scorekeeper.games.forms.rules import RuleFields, rule_data, script_data
from scorekeeper.games.service.usual import PLAYER_COUNTS, save_usual, usual_of
from scorekeeper.web.context import current_group
from scorekeeper.web.forms import NumberField

blueprint = Blueprint("usual", __name__)


class UsualForm(RuleFields):
    def target_fields(self) -> dict[str, Field]:
        return {str(count): self[f"target_{count}"] for count in PLAYER_COUNTS}

    def field_for(self, refusal: Refusal) -> Field | None:
        name, _, count = (refusal.field or "").partition(".")
        return self.target_fields().get(count) if name == "targets" else super().field_for(refusal)


for _count in PLAYER_COUNTS:
    setattr(UsualForm, f"target_{_count}", NumberField(f"{_count} players"))


@blueprint.route("/settings/usual", methods=["GET", "POST"])
def change() -> ResponseReturnValue:
    group = current_group()
    before = usual_of(group)
    data = rule_data(before.rules)
    data |= {f"target_{n}": target for n, target in before.targets.get(before.preset, {}).items()}
    for kind, figure in before.goal.items():
        data |= {"goal_kind": kind, "goal_figure": figure}
    form = UsualForm(**data)
    if form.submitted():
        typed = {
            n: field.data for n, field in form.target_fields().items() if field.data is not None
        }
        with form.attempt():
            targets = {**before.targets, form.preset.data: typed}
            save_usual(group.pk, rules=form.rule_changes(), goal=form.goal(), targets=targets)
            flash("New games will start from these rules.")
            return redirect(url_for("invite.show_settings"), 303)
    script = script_data() | {"targets": before.targets}
    return render_template("games/usual.html", form=form, data=script), form.status
