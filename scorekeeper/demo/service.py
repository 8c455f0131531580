"""Fills an empty instance with simulated game nights, the last of them before today."""

import sqlite3
from collections.abc import Callable
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from random import Random

from sqlalchemy import select

from scorekeeper.config import DATABASE_NAME
from scorekeeper.db.engine import writing
from scorekeeper.db.models import GameRow
from scorekeeper.db.snapshots import connect, is_ours
from scorekeeper.db.times import night_of, now, zone
from scorekeeper.demo.nights import GUESTS, REGULARS, Household, Night
from scorekeeper.errors import Conflict
from scorekeeper.games.queries import games, players
from scorekeeper.games.service.dates import choose_timezone

MAX_GAMES = 20_000
# The chance of a game night, from Monday to Sunday.
_WEEK = (0.1, 0.15, 0.3, 0.15, 0.65, 0.75, 0.6)
_GAMES_A_NIGHT = (1, 2, 2, 2, 3, 3, 3, 4)
# Past this many games the household plays more often, rather than for decades longer.
_KEEN_FROM = 1_000
_SATURDAY = 5
_BEDTIME = timedelta(hours=23, minutes=30)


def refuse_folder_in_use(folder: Path) -> None:
    """Starting in a folder would write to it and upgrade its database, so this looks first."""
    path = folder.expanduser() / DATABASE_NAME
    if not path.is_file() or not path.stat().st_size:
        return
    try:
        with connect(path) as database:
            games = is_ours(database) and database.execute("SELECT count(*) FROM games").fetchone()
    except sqlite3.DatabaseError:
        games = False
    if games != (0,):
        what = "has games already" if games else "is not a Scorekeeper database"
        raise Conflict("has_games", f"{path} {what}, so nothing was added. Name a new folder.")


def fill_with_demo(
    group: int, count: int, seed: int, advance: Callable[[int], None] = lambda _: None
) -> None:
    """Store `count` games, all or none, calling `advance` with each few that are done.

    One seed gives the same games on any day; only their dates move.
    """
    play, calendar = Random(f"play {seed}"), Random(f"calendar {seed}")
    sizes = _night_sizes(count, play)
    with writing(group) as tx:
        if tx.scalar(select(GameRow.pk).limit(1)) is not None:
            message = "That folder has games already, so nothing was added. Name a new folder."
            raise Conflict("has_games", message)
        timezone = choose_timezone(tx, group, None)
        days = _days_before(night_of(now(), timezone), len(sizes), count / _KEEN_FROM, calendar)
        everyone = {name: players.seat_player(tx, group, name) for name in REGULARS | GUESTS}
        household = Household(group, everyone, play)
        for day, size in zip(days, sizes, strict=True):
            night = household.play_night(size, unfinished=day == days[-1] and count > 1)
            for game in night.starting_at(_start(day, night, timezone, calendar), timezone):
                games.insert_game(tx, game)
            advance(size)


def _night_sizes(count: int, random: Random) -> list[int]:
    sizes = []
    while count:
        sizes.append(min(count, random.choice(_GAMES_A_NIGHT)))
        count -= sizes[-1]
    return sizes


def _days_before(day: date, count: int, keenness: float, random: Random) -> list[date]:
    days: list[date] = []
    while len(days) < count:
        day -= timedelta(days=1)
        if random.random() < _WEEK[day.weekday()] * max(keenness, 1):
            days.append(day)
    return days[::-1]


def _start(day: date, night: Night, timezone: str, random: Random) -> datetime:
    """After supper, or on a weekend afternoon; and early enough to be done by bedtime."""
    afternoon = day.weekday() >= _SATURDAY and random.random() < 0.45
    hours = random.uniform(14, 16.5) if afternoon else random.uniform(18.5, 20.25)
    start = min(timedelta(seconds=round(hours * 3600)), _BEDTIME - night.length)
    return (datetime.combine(day, time(), zone(timezone)) + start).astimezone(UTC)
