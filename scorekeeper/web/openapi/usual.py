"""The group's usual rules and targets."""

from scorekeeper.games.service.usual import PLAYER_COUNTS
from scorekeeper.web.openapi.operations import Operation
from scorekeeper.web.openapi.schemas import (
    TARGET,
    about,
    body,
    choice,
    map_of,
    record,
    shared,
    some_of,
)
from scorekeeper.web.openapi.shapes import GOAL, PRESET, RULE_CHANGES, SOME_RULES

_TARGETS = shared(
    "UsualTargets",
    about(
        map_of(map_of(TARGET, choice(map(str, PLAYER_COUNTS))), PRESET),
        "By preset, then by player count. One of these comes before `goal`.",
    ),
)
_USUAL = shared("Usual", record(rules=SOME_RULES, goal=some_of(**GOAL), targets=_TARGETS))

OPERATIONS = [
    Operation("GET /usual", "getUsual", "Read what a new game starts from", gives=_USUAL),
    Operation(
        "PATCH /usual",
        "changeUsual",
        "Replace the whole of each part that is given",
        takes=body(rules=RULE_CHANGES, goal=body(**GOAL), targets=_TARGETS),
        example={
            "rules": {"empty_pile": "pass", "values": {"8": 25}},
            "goal": {"target_per_player": 50},
            "targets": {"crazy-eights": {"2": 150}},
        },
        gives=_USUAL,
    ),
]
