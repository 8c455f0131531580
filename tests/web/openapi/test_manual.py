"""docs/api.md lists what the API has: its routes, fields, rules and error codes."""

import ast
import re
from pathlib import Path

import scorekeeper
from scorekeeper.app import BLUEPRINTS
from scorekeeper.errors import Refusal
from scorekeeper.scoring.rules import RULE_KEYS
from scorekeeper.web import errors as problems
from scorekeeper.web.openapi import CODES, describe
from tests.support.clients import EXAMPLE

SOURCE = Path(scorekeeper.__file__).parent
MANUAL = (SOURCE.parent / "docs" / "api.md").read_text(encoding="utf-8")
# Pages and commands have refusals of their own, and no route plays out a hand.
BEYOND_THE_API = {"bad_link", "has_games"} | {
    *("no_match", "nothing_to_draw", "must_draw", "must_play"),
    *("not_held", "hand_over", "hand_not_over"),
}


def first_cells(heading):
    section = MANUAL.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"`([^`]+)`", " ".join(re.findall(r"(?m)^\| (`.*?) \|", section)))


def words_in(node):
    parts = [node.body, node.orelse] if isinstance(node, ast.IfExp) else [node]
    texts = [str(part.value) for part in parts if isinstance(part, ast.Constant)]
    return {text for text in texts if re.fullmatch("[a-z_]+", text)}


def family(kind):
    return [kind, *(each for child in kind.__subclasses__() for each in family(child))]


def codes_in_the_source():
    """Pairs of a function or class's name, and a word given to it as its `code`."""
    trees = [ast.parse(path.read_bytes()) for path in SOURCE.rglob("*.py")]
    everything = [node for tree in trees for node in ast.walk(tree)]
    classes = {node.name: node for node in everything if isinstance(node, ast.ClassDef)}
    functions = [(node.name, node) for node in everything if isinstance(node, ast.FunctionDef)]
    for name, own in classes.items():
        while own and not (made := [f for f in own.body if getattr(f, "name", "") == "__init__"]):
            own = classes.get(ast.unparse(own.bases[0])) if own.bases else None
        functions += [(name, function) for function in made]
    found, places = set(), {}
    for name, function in functions:
        names = [each.arg for each in function.args.args if each.arg != "self"]
        if "code" in names:
            places.setdefault(name, set()).add(names.index("code"))
            default = dict(zip(names[::-1], function.args.defaults[::-1], strict=False)).get("code")
            found |= {(name, word) for word in words_in(default)}
    for node in everything:
        if isinstance(node, ast.Call):
            name = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
            given = [node.args[at] for at in places.get(name, ()) if at < len(node.args)]
            given += [each.value for each in node.keywords if each.arg == "code"]
            found |= {(name, word) for each in given for word in words_in(each)}
        elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "code":
            found |= {(None, word) for word in words_in(node.value)}
    return found


def listed_codes():
    return {code: int(status) for status, code in re.findall(r"(?m)^\| (\d+) \| `(\w+)`", MANUAL)}


def test_it_lists_every_error_code_in_the_source_and_no_other():
    of_http = {code for code, _ in problems._HTTP.values()} | {"bad_request"}
    raised = {code for _, code in codes_in_the_source()} | of_http
    assert set(listed_codes()) == raised - BEYOND_THE_API


def test_it_gives_each_code_the_status_that_it_is_raised_and_described_with():
    listed = listed_codes()
    assert listed == {code: status for status, codes in CODES.items() for code in codes}
    statuses = {kind.__name__: kind.status for kind in family(Refusal)}
    raised = {(code, statuses[name]) for name, code in codes_in_the_source() if name in statuses}
    assert ("stale_revision", 409) in raised
    assert {pair for pair in raised if pair[0] not in BEYOND_THE_API} <= listed.items()


def test_it_lists_every_route():
    listed = {re.sub("<.*?>", "*", cell) for cell in first_cells("Routes") if " /" in cell}
    assert listed == {
        f"{method.upper()} {re.sub('{.*?}', '*', path)}"
        for path, methods in describe(BLUEPRINTS)["paths"].items()
        for method in methods
    }


def test_it_lists_every_field_of_a_game_and_a_hand(api):
    game = api.hand(api.start(), **EXAMPLE)
    assert sorted(first_cells("The game")) == sorted([*game, *game["hands"][0]])


def test_it_lists_every_rule():
    assert sorted(first_cells("Rules")) == sorted(RULE_KEYS)
