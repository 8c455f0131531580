"""Rate limits for a public site, counted in the database so that every process agrees."""

import math
from dataclasses import dataclass
from datetime import timedelta

from scorekeeper.db.engine import Tx, glancing, writing
from scorekeeper.db.times import now
from scorekeeper.errors import Refusal
from scorekeeper.web import attempts


class TooOften(Refusal):
    status = 429


@dataclass(frozen=True)
class Rate:
    kind: str
    most: int
    minutes: int
    noun: str


# A club night on one Wi-Fi network stays well under each of these.
NEW_GROUPS = Rate("new_group", 60, 60, "new groups")
BAD_KEYS = Rate("bad_key", 100, 10, "wrong links or keys")
IMPORTS = Rate("import", 60, 60, "imports")


def count_attempt(rate: Rate, who: str) -> None:
    """Count one more, or raise `TooOften`."""
    # A flood is turned away by a read, and so never queues for the turn to write.
    with glancing() as tx:
        _require_room(tx, rate, who)
    with writing(0) as tx:
        _require_room(tx, rate, who)
        attempts.add_attempt(tx, rate.kind, who, now(), now() + timedelta(minutes=rate.minutes))


def _require_room(tx: Tx, rate: Rate, who: str) -> None:
    moment = now()
    if until := attempts.barred_until(tx, rate.kind, who, rate.most, moment):
        seconds = math.ceil((until - moment).total_seconds())
        wait = f"{math.ceil(seconds / 60)} minutes" if seconds > 60 else "a minute"
        message = (
            f"Too many {rate.noun}: the limit is {rate.most} in {rate.minutes} minutes. "
            f"Try again in {wait}."
        )
        raise TooOften("rate_limited", message, retry_after=seconds)
