"""Nights, the bin, a game's review, and games scored on paper."""

from scorekeeper.history.service.nights import STATES
from scorekeeper.scoring.limits import MAX_HANDS
from scorekeeper.web.openapi.operations import Operation
from scorekeeper.web.openapi.schemas import (
    COUNT,
    FIGURE,
    ID,
    NAME,
    NEXT_PAGE,
    NIGHT,
    ORDINAL,
    PLAYER,
    POINTS,
    TEXT,
    TIME,
    TIMEZONE,
    WHEN,
    about,
    body,
    choice,
    either,
    list_of,
    map_of,
    or_null,
    record,
    shared,
)
from scorekeeper.web.openapi.shapes import (
    GAME,
    KEY,
    NAMES,
    NOTE,
    PAGE,
    PRESET,
    SCOPE,
    SCORING,
    STATE,
    VARIANT,
)

_LISTED = shared(
    "ListedGame",
    record(
        id=ID,
        state=STATE,
        game=VARIANT,
        night=NIGHT,
        started_at=or_null(TIME),
        winners=NAMES,
        players=list_of(record(id=ID, name=NAME, total=POINTS)),
        note=NOTE,
    ),
)
_NIGHT = shared(
    "Night",
    record(
        night=NIGHT,
        winners=NAMES,
        players=list_of(record(id=ID, name=NAME, wins=COUNT)),
        games=list_of(_LISTED),
    ),
)
_MOMENT = shared("Moment", record(hand=ORDINAL, player=NAME, points=POINTS))
_PERFORMANCE = record(
    id=ID,
    name=NAME,
    total=POINTS,
    place=or_null(ORDINAL),
    hands=COUNT,
    hands_won=COUNT,
    best_hand=POINTS,
    wilds=COUNT,
    wilds_cost=COUNT,
)
_REVIEW = shared(
    "Review",
    record(
        id=ID,
        minutes=or_null(COUNT),
        players=list_of(_PERFORMANCE),
        biggest_hand=or_null(_MOMENT),
        lead_changes=list_of(_MOMENT),
        costliest_wilds=or_null(_MOMENT),
        text=about(TEXT, "The result, to paste into a chat."),
    ),
)
_COLUMN = either(FIGURE, list_of(or_null(FIGURE), 1, MAX_HANDS))

OPERATIONS = [
    Operation(
        "GET /nights",
        "listNights",
        "List games by night, newest first",
        query={"player": PLAYER, "state": choice(STATES), **SCOPE, **PAGE},
        gives=record(nights=list_of(_NIGHT), next=NEXT_PAGE),
        refuses=(404,),
    ),
    Operation(
        "GET /bin",
        "listBin",
        "List the games in the bin",
        query=PAGE,
        gives=record(games=list_of(_LISTED), next=NEXT_PAGE),
    ),
    Operation(
        "GET /games/{game_id}/review",
        "reviewGame",
        "Read a game's places and turning points",
        gives=_REVIEW,
    ),
    Operation(
        "POST /games/paper",
        "enterPaperGame",
        "Enter a game that was scored on paper",
        takes=body(
            "points",
            "started_at",
            key=KEY,
            points=about(
                map_of(or_null(_COLUMN)),
                "By player: a total, or each hand's points with null for one sat out.",
            ),
            started_at=WHEN,
            timezone=TIMEZONE,
            preset=PRESET,
            scoring=SCORING,
            note=NOTE,
        ),
        example={
            "points": {"Ada": [25, 0, 61], "Bo": [0, 40, 0], "Cy": [None, 0, 0]},
            "started_at": "2024-11-14",
        },
        gives=GAME,
        creates=True,
        refuses=(409,),
    ),
]
