"""The words that people put above columns and beside rows."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

Role = Literal[
    "date", "time", "game", "hand", "player", "points", "total", "note", "game note", "other",
    "wins", "timezone", "id",
]  # fmt: skip
RowKind = Literal["total", "start", "summary"]
MARGINS: tuple[Role, ...] = ("hand", "game", "date")
"""The columns that say which hand a row is, or that it is none."""

_GAME = "game|match|spiel|partie|partida|partita|spel|jogo"
_HAND = "hand|round|deal|rnd|rd|runde|manche|ronde|ronda|mano|rodada|turn"
_POINTS = "points?|pts?|scores?|punkte|punten|puntos|punti|pontos|poang"
_TOTAL = "totals?|subtotals?|sub total|sum|summe|gesamt|totaal|totale|totalt|totaux|suma|somme|σ|∑"
_RUNNING = "running|cumulative|cum|so far"
_NUMBER = "( ?(no|nr|num|number|id|name))?"
_SUMMARY = (
    "winners?|won|wins|loser|lead|leader|averages?|avg|mean|median|maximum|minimum|best|worst|"
    "highest|lowest|rank|ranking|place|position|diff|difference|margin|gap|target|to go|count|"
    "hands won|games won|dealer|result|sieger|gewinner"
)
_ROLES: dict[Role, str] = {
    "date": "(game |play )?(dates?|datum|fecha|dato)( played| ?time| and time| [dmy ]{5,})?"
    "|played( on| at)?|timestamp|started( at)?",
    "time": "(start )?time|uhrzeit|zeit|heure|hora|tijd",
    "game note": "game (notes?|comments?)",
    "game": f"({_GAME}){_NUMBER}",
    "hand": f"({_HAND})s?{_NUMBER}|no|nr|number",
    "player": "(player|spieler|joueur|jugador|speler|giocatore)s?( ?name)?|names?|who|nom|nombre",
    "points": f"(({_HAND}) )?({_POINTS})( scored| won| ?\\d+)?",
    "total": f"(({_RUNNING}|grand|final|{_GAME}|{_HAND}) )?({_TOTAL})( ({_POINTS}))?"
    f"|({_RUNNING}|final)( ({_POINTS}))?",
    "note": "notes?|comments?|remarks?|memo|notiz(en)?|bemerkung(en)?|kommentare?|"
    "commentaires?|remarques?|notas|comentarios?|opmerking(en)?",
    "other": f"{_SUMMARY}|id|index|row|year|month|week|weekday|season|table|seat|duration|minutes|"
    "doubled?|blocked|"
    "players|cards( left| dealt| each)?|decks?|check|checksum|location|venue|unnamed \\d+",
}
_ROW_KINDS: dict[RowKind, str] = {
    "total": f"{_ROLES['total']}|({_TOTAL}) .*|.* ({_TOTAL})|final scores|"
    "(carried|brought) (forward|over)|endstand|overall",
    "start": "start|starting( totals?| scores?| points)?|head ?start|handicap",
    "summary": f"{_SUMMARY}|max|min",
}
_NUMBERED = re.compile(rf"(?:({_GAME})|{_HAND}|r|h) ?(\d+)")
_COUNTED = re.compile(r"\W*\d.*|\w\W?\d+")
_SUMS_UP = re.compile(rf"\b({_SUMMARY}|lost|losses|played|per ({_HAND}|{_GAME}))\b")
_GAME_HEADING = re.compile(rf"({_GAME}) ?(no )?\d+\b.*")
_SUFFIX = re.compile(
    rf"(.+?)(?:['’]s)?[ _:(\[-]+"
    rf"(?:({_POINTS})|(?:(?:{_RUNNING})[ _])?(?:{_TOTAL}|{_RUNNING}))[)\]]?",
    re.IGNORECASE,
)
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\ufeff]")
_LONGEST = 60
_LONGEST_NAME = 200


def folded(text: str) -> str:
    """Without capitals, accents or odd spaces."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def tidy_name(text: str) -> str:
    name = " ".join(_INVISIBLE.sub("", text).split())
    # Normalising a long run of accents takes quadratic time, and no name is that long.
    return unicodedata.normalize("NFC", name) if len(name) <= _LONGEST_NAME else name


def name_key(name: str) -> str:
    """What two spellings of one player's name have in common."""
    return unicodedata.normalize("NFKC", name[:_LONGEST_NAME]).casefold()


@lru_cache(maxsize=4096)
def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+|∑", folded(text)))


@lru_cache(maxsize=4096)
def _role(words: str) -> Role | None:
    return next((role for role, known in _ROLES.items() if re.fullmatch(known, words)), None)


def role_of(heading: str) -> Role | None:
    """What a column holds, if its heading says. None for what may be a player's name."""
    if heading == "#":
        return "hand"
    return _role(_words(heading)) if len(heading) <= _LONGEST else None


def row_kind(label: str) -> RowKind | None:
    """What a row holds, if this cell says that it is not a hand."""
    if len(label) > _LONGEST or not label or (label[0] + label[-1]).isdigit():
        return None
    return _kind(_words(label))


@lru_cache(maxsize=4096)
def _kind(words: str) -> RowKind | None:
    return next((kind for kind, known in _ROW_KINDS.items() if re.fullmatch(known, words)), None)


def numbered(heading: str) -> tuple[Role, int] | None:
    """`Round 3` is hand 3, and `Game 2` is game 2."""
    found = _NUMBERED.fullmatch(_words(heading[:_LONGEST]))
    return ("game" if found[1] else "hand", int(found[2])) if found else None


def is_numbered(label: str) -> bool:
    """`3`, `#3`, `3rd`, `G3` or `Game 3`, but not `Crazy 8`."""
    return bool(_COUNTED.fullmatch(label) or numbered(label) or is_game_heading(label))


def sums_up(label: str) -> bool:
    """Whether it has a word such as `won` or `average` in it."""
    return bool(_SUMS_UP.search(_words(label[:_LONGEST])))


def names_the_winner(heading: str) -> bool:
    return _words(heading[:_LONGEST]) in ("winner", "won by", "went out", "who went out")


def is_game_heading(text: str) -> bool:
    return bool(_GAME_HEADING.fullmatch(_words(text[:_LONGEST])))


def split_suffix(heading: str) -> tuple[str, bool]:
    """The name in `Ada (points)` or `Ada total`, and whether the column is of totals."""
    found = _SUFFIX.fullmatch(heading) if len(heading) <= _LONGEST else None
    return (found[1], not found[2]) if found else (heading, False)
