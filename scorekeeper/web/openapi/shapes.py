"""A game and its rules, and the fields that requests about a game have in common."""

from scorekeeper.games.api.games import MAX_PAGE, MAX_REVISION
from scorekeeper.games.service.amending import MAX_NOTE
from scorekeeper.games.service.changes import MAX_KEY
from scorekeeper.games.service.seating import STATUSES
from scorekeeper.history.service.scope import SCORINGS
from scorekeeper.scoring import limits
from scorekeeper.scoring.presets import PRESETS
from scorekeeper.web.openapi.schemas import (
    COUNT,
    DATE,
    FLAG,
    ID,
    NAME,
    NIGHT,
    ORDINAL,
    POINTS,
    TARGET,
    TEXT,
    TIME,
    TIMEZONE,
    Json,
    about,
    body,
    choice,
    either,
    list_of,
    map_of,
    or_null,
    record,
    shared,
    some_of,
    text,
    whole,
)

PRESET = choice(PRESETS)
SCORING = choice(SCORINGS)
DECKS = whole(1, limits.MAX_DECKS)
STATE = choice(("playing", "won", "ended", "imported"))
STATUS = choice(STATUSES)
NOTE = text(MAX_NOTE)
NAMES = list_of(NAME)
_VARIANTS = [f"{preset}:{scoring}" for preset in PRESETS for scoring in SCORINGS]
VARIANT = shared("Variant", about(choice(_VARIANTS), "A preset with its scoring."))

_CARD_VALUE = whole(0, limits.MAX_CARD_VALUE)
_RULES: Json = {
    "preset": PRESET,
    "scoring": SCORING,
    "empty_pile": choice(("shuffle", "pass")),
    "next_dealer": choice(("next", "winner")),
    "jokers": FLAG,
    "double": about(FLAG, "Whether a hand can be `doubled`."),
    "decks": DECKS,
    "cards_each": whole(1, limits.MAX_CARDS_EACH),
    "values": about(map_of(_CARD_VALUE), "By rank."),
}
RULES = shared("Rules", record(**_RULES | {"cards_each": or_null(_RULES["cards_each"])}))
SOME_RULES = about(some_of(**_RULES), "The preset, and the rules that differ from it.")
RULE_CHANGES = shared(
    "RuleChanges",
    about(
        body(**_RULES | {"values": about(map_of(or_null(_CARD_VALUE)), "By rank.")}),
        "Only the rules to change. Null puts a rule, or a rank's value, back to the preset's.",
    ),
)

GOAL = {
    "target": about(TARGET, "Give at most one of `target`, `target_per_player`, `hand_limit`."),
    "target_per_player": TARGET,
    "hand_limit": whole(1, limits.MAX_HANDS),
}
KEY = about(
    text(MAX_KEY) | {"minLength": 1},
    "Any unique text. Sending the same request again with it gives 200 and stores nothing.",
)
REVISION = about(whole(0, MAX_REVISION), "The revision last seen. Any other gives 409.")
WRITE = {"key": KEY, "revision": REVISION}
PAGE = {"limit": whole(1, MAX_PAGE), "cursor": about(TEXT, "The `next` of the page before.")}
SCOPE = {
    "from": about(DATE, "The first night."),
    "to": about(DATE, "The last night."),
    "game": choice((*PRESETS, *_VARIANTS)),
}
LEFT = shared(
    "Left",
    either(
        about(text(limits.MAX_TYPED), "Cards, such as `AS 4D JS JD` or `two kings`."),
        about(whole(0, limits.MAX_HAND_VALUE), "Their value."),
    ),
)

_SEAT = shared("Seat", record(id=ID, name=NAME, total=POINTS, start=POINTS, status=STATUS))
_HAND = shared(
    "Hand",
    record(
        id=about(ID, "Permanent, unlike `number`."),
        number=ORDINAL,
        kind=choice(("out", "blocked", "written")),
        out=or_null(NAME),
        points=about(list_of(or_null(POINTS)), "In the order of `players`. Null: did not sit in."),
        counted=about(FLAG, "False for a hand after the finish."),
        left=about(map_of(either(TEXT, COUNT)), "By name: cards, or their value."),
        doubled=FLAG,
        seats=about(NAMES, "Who sat in, in order."),
        dealer=NAME,
        key=or_null(TEXT),
    ),
)
_SUMMARY: Json = {
    "id": ID,
    "url": about(TEXT, "The path of the game's page."),
    "revision": COUNT,
    "target": or_null(TARGET),
    "target_per_player": or_null(TARGET),
    "hand_limit": or_null(GOAL["hand_limit"]),
    "state": STATE,
    "finished": FLAG,
    "winners": NAMES,
    "players": about(list_of(_SEAT, limits.MIN_PLAYERS), "In the order of joining."),
    "seating": about(NAMES, "Who is at the table now, in order."),
    "next": or_null(record(dealer=NAME, leader=NAME, cards_each=ORDINAL)),
    "rules": RULES,
    "started_at": or_null(TIME),
    "timezone": TIMEZONE,
    "night": NIGHT,
    "note": NOTE,
    "rematch": or_null(ID),
    "deleted": about(FLAG, "Whether it is in the bin."),
}
GAME_SUMMARY = shared("GameSummary", record(**_SUMMARY))
GAME = shared("Game", record(**_SUMMARY, hands=list_of(_HAND), removed_hands=list_of(ID)))
