"""Values to throw at a route: some that make sense, so as to get past its first checks."""

from tests.support.routes import NAMES

TEXT = (
    *("", " ", "\0", "a\0b", "\r\n", "\u202e", "\ufeff", "🂡🎴", "İß", "٣", "²", "½", "１２"),
    *("0", "-1", "1.5", "1e9", "NaN", "2147483648", "9" * 20, "9" * 5000, "x" * 41, "é" * 3000),
    *("'; --", '"><b>', "%", "%s{0}", "\\", "../..", "=1+1", "[]", "{}", "null", "1-1", "0-"),
    *("0001-01-01", "9999-12-31", "2026-02-30", "9999-12-31T23:59:59-23:59", "0000", "9999"),
    *("Europe", "UTC+99:99", "8 8 8 8 8", "99999x8", "2 8s", "//elsewhere.test"),
)
SENSE = (
    *NAMES,
    *("1", "2", "12", "100", "y", "8", "K Q", "7H", "H", "2026-11-14", "20:30", "Europe/London"),
    *("uno", "mau-mau", "rummy", "penalty", "pass", "leader", "none", "left", "playing"),
)
NUMBERS = (0, 1, 2, 3, -1, 1.5, 999, 2**31, 2**63, -(10**30), 1e308, float("inf"), float("nan"))
INNER_NAMES = (*NAMES, "preset", "decks", "values", "scoring", "deal", "jokers", "8", "2", "target")


def some_text(chance):
    if chance.random() < 0.1:
        return "".join(chr(chance.randrange(0xD800)) for _ in range(chance.randrange(20)))
    return chance.choice(chance.choice((TEXT, SENSE)))


def some_json(chance, depth=0):
    kind = chance.randrange(7 if depth < 2 else 5)
    if kind < 2:
        return some_text(chance)
    if kind < 5:
        return chance.choice(NUMBERS if kind < 4 else (None, True, False, "\ud800"))
    items = [some_json(chance, depth + 1) for _ in range(chance.randrange(4))]
    if kind == 5:
        return items
    return {chance.choice((*INNER_NAMES, some_text(chance))): item for item in items}


def some_bytes(chance):
    broken = (b"[" * 60_000, b'{"a":' * 9000, b"\xff\xfe", b"PK\x03\x04", b"\x1f\x8b", b"%ff=%00&")
    return chance.choice((*broken, b"")) + chance.randbytes(chance.randrange(200))
