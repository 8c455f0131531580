"""The league table, players' figures, the group's records, and housekeeping."""

from scorekeeper.history.queries.statistics import RECORDS
from scorekeeper.web.openapi.operations import Operation
from scorekeeper.web.openapi.schemas import (
    COUNT,
    DATE,
    FLAG,
    ID,
    NAME,
    NIGHT,
    ORDINAL,
    PLAYER,
    POINTS,
    TEXT,
    about,
    body,
    list_of,
    map_of,
    or_null,
    record,
    shared,
    some_of,
)
from scorekeeper.web.openapi.shapes import SCOPE, VARIANT

_WHO = {"id": ID, "name": NAME, "retired": FLAG}
_COUNTS = dict.fromkeys(("games", "wins", "shared_wins", "hands", "hands_won"), COUNT)
_TALLY = {
    **_COUNTS,
    **dict.fromkeys(("hands_caught", "points_left", "wilds", "wilds_cost"), COUNT),
    "average_left": or_null({"type": "number"}),
}
_FEAT = {"figure": POINTS, "game_id": ID, "night": NIGHT}

_PLAYER = shared("Player", record(**_WHO))
_STANDING = shared(
    "Standing",
    record(
        **_WHO,
        **_COUNTS,
        by_game=map_of(record(**_TALLY), VARIANT),
        rank=about(or_null(ORDINAL), "Null with no finished game."),
    ),
)
_CAREER = shared(
    "Career",
    record(
        **_WHO,
        **_COUNTS,
        by_game=map_of(record(**_TALLY, best_hand=or_null(record(**_FEAT))), VARIANT),
        streak=COUNT,
        longest_streak=COUNT,
        recent=list_of(record(game_id=ID, night=DATE, won=FLAG, place=ORDINAL)),
        months=list_of(
            record(month=TEXT | {"pattern": "^[0-9]{4}-[0-9]{2}$"}, games=COUNT, wins=COUNT)
        ),
        head_to_head=list_of(record(id=ID, name=NAME, games=COUNT, ahead=COUNT, behind=COUNT)),
    ),
)
_RECORD = shared("Record", record(player=NAME, **_FEAT))

OPERATIONS = [
    Operation(
        "GET /players",
        "getLeague",
        "Read the league table",
        query=SCOPE,
        gives=record(players=list_of(_STANDING)),
    ),
    Operation("GET /players/{player}", "getPlayer", "Read a player's figures", gives=_CAREER),
    Operation(
        "PATCH /players/{player}",
        "amendPlayer",
        "Rename or retire a player",
        takes=body(name=NAME, retired=FLAG),
        example={"retired": True},
        gives=_PLAYER,
        refuses=(409,),
    ),
    Operation(
        "POST /players/{player}/merge",
        "mergePlayers",
        "Make two players one, for good",
        takes=body("into", into=about(PLAYER, "The player who is kept.")),
        example={"into": "Ada"},
        gives=_PLAYER,
        refuses=(409,),
    ),
    Operation(
        "GET /records",
        "getRecords",
        "Read the group's records for one kind of game",
        query={"game": SCOPE["game"]},
        gives=record(
            game=or_null(VARIANT),
            games=about(list_of(VARIANT), "All that were played."),
            records=some_of(**dict.fromkeys((*RECORDS, "longest_streak"), _RECORD)),
        ),
    ),
]
