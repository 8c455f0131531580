"""A group's history as an archive or a spreadsheet, a game at a time."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import count
from typing import Literal

from scorekeeper.db.engine import reading
from scorekeeper.db.records import Game, Player
from scorekeeper.db.times import local
from scorekeeper.games.queries import players
from scorekeeper.games.service.usual import Usual, usual_of
from scorekeeper.groups import queries as groups
from scorekeeper.names import name_key
from scorekeeper.scoring.limits import MAX_NAME
from scorekeeper.scoring.sheet import leaders
from scorekeeper.transfer.archive.reader import Record
from scorekeeper.transfer.archive.schemas import UsualLine
from scorekeeper.transfer.archive.writer import write_archive
from scorekeeper.transfer.queries import games as transfer
from scorekeeper.transfer.service.reports import Progress
from scorekeeper.transfer.sheets.games import SheetGame, SheetHand
from scorekeeper.transfer.sheets.writer import write_sheet

Separator = Literal[",", ";"]
Watcher = Callable[[Progress], None]


def export_archive(group: int, watch: Watcher | None = None) -> Iterator[bytes]:
    """The games that exist now, each as it stands when its turn comes."""
    with reading() as tx:
        usual = usual_of(groups.get_group(tx, group))
        everyone = players.all_players(tx, group)
        listed = transfer.list_games(tx, group)
    return write_archive(_records(usual, everyone, _watched(group, listed, watch)))


def export_csv(
    group: int, separator: Separator = ",", watch: Watcher | None = None
) -> Iterator[bytes]:
    with reading() as tx:
        listed = transfer.list_games(tx, group, for_people=True)
    return games_as_csv(_watched(group, listed, watch), separator)


def games_as_csv(games: Iterable[Game], separator: Separator = ",") -> Iterator[bytes]:
    numbered = (as_sheet_game(game, str(number)) for number, game in enumerate(games, 1))
    return write_sheet(numbered, separator=separator)


def as_sheet_game(game: Game, label: str = "") -> SheetGame:
    seats = range(len(game.players))
    hands: dict[bool, list[SheetHand]] = {True: [], False: []}
    for row in game.sheet.rows:
        hands[row.counted].append(SheetHand(tuple(map(row.points.get, seats))))
    starts = tuple(seat.start for seat in game.table.seats)
    began = game.started_at and local(game.started_at, game.timezone)
    won = game.sheet.winners
    return SheetGame(
        players=game.names,
        hands=tuple(hands[True]),
        date=began.date() if began else None,
        time=began.time().replace(second=0, microsecond=0) if began and game.timed else None,
        timezone=game.timezone,
        note=game.note,
        label=label,
        starts=starts if any(starts) else (),
        uncounted=tuple(hands[False]),
        winner="lowest" if game.table.rules.scoring == "penalty" else "highest",
        id=game.id,
        winners=None if won == leaders(game.table, game.sheet.totals, seats) else won,
    )


def free_name(name: str, is_taken: Callable[[str], bool]) -> str:
    """`Ada`, or else `Ada (2)`. `is_taken` is asked about name keys."""
    tags = (f" ({number})" if number > 1 else "" for number in count(1))
    names = (name[: MAX_NAME - len(tag)].rstrip() + tag for tag in tags)
    return next(each for each in names if not is_taken(name_key(each)))


def _watched(group: int, listed: list[transfer.Listed], watch: Watcher | None) -> Iterator[Game]:
    for done, game in enumerate(transfer.each_game(group, listed), 1):
        yield game
        if watch:
            watch(Progress("Exporting", 100 * done // len(listed)))


def _records(usual: Usual, everyone: list[Player], games: Iterable[Game]) -> Iterator[Record]:
    ids: set[str] = set()
    keys: set[str] = set()

    def introduce(some: Iterable[Player]) -> Iterator[Player]:
        for player in some:
            if player.id not in ids:
                # One who joins during the export may take a name that another has just given up.
                name = free_name(player.name, keys.__contains__)
                ids.add(player.id)
                keys.add(name_key(name))
                yield replace(player, name=name)

    yield UsualLine(type="usual", **vars(usual))
    yield from introduce(everyone)
    for game in games:
        yield from introduce(game.players)
        yield game
