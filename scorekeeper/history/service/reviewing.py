"""One game, looked back on."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import pairwise

from scorekeeper.db.records import Game
from scorekeeper.scoring.performance import Performance, better, performances
from scorekeeper.scoring.story import Story, tell_story

_A_BREAK = timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class Review:
    seats: list[tuple[int, Performance]]
    """Every seat, in the order that they finished."""
    story: Story
    minutes: int | None


def review_game(game: Game) -> Review:
    table, sheet = game.table, game.sheet
    played = performances(table, sheet)
    seats = [
        (seat, played.get(seat, Performance(total))) for seat, total in enumerate(sheet.totals)
    ]
    sign = better(table.rules)
    seats.sort(key=lambda pair: (pair[0] not in played, pair[1].place or 0, -sign * pair[1].total))
    return Review(seats, tell_story(table, sheet), minutes_played(game))


def minutes_played(game: Game) -> int | None:
    """From the start to the last hand that counts, less any break. None if it cannot be told."""
    counted = zip(game.hands, game.sheet.rows, strict=True)
    times = [game.started_at, *(saved.saved_at for saved, row in counted if row.counted)]
    gaps = [later - earlier for earlier, later in pairwise(filter(None, times))]
    played = sum((gap for gap in gaps if timedelta() < gap <= _A_BREAK), timedelta())
    return round(played / timedelta(minutes=1)) or None
