"""What an import says while it works, and when it is done."""

from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass, field
from datetime import date
from typing import Literal, TypeVar

from scorekeeper.db.records import Game
from scorekeeper.errors import Refusal
from scorekeeper.transfer.sheets import LeftOut

MOST_LISTED = 100
MAYBE_RUNNING = "The figures nearly always rise, but were read as points for each hand."


@dataclass(frozen=True, slots=True)
class Progress:
    doing: str
    percent: int = 0


T = TypeVar("T")
Work = Generator[Progress, None, T]
"""Does a little each time it is asked. Closed before its end, it leaves nothing stored."""


def carry_out(work: Work[T], watch: Callable[[Progress], None] | None = None) -> T:
    with closing(work):
        while True:
            try:
                progress = next(work)
            except StopIteration as end:
                result: T = end.value
                return result
            if watch:
                watch(progress)


class TooLarge(Refusal):
    status = 413


@dataclass(frozen=True, slots=True)
class Glimpse:
    """A game, as much as a list shows of it."""

    id: str
    night: date | None
    hands: int
    totals: tuple[tuple[str, int], ...]
    winners: tuple[str, ...]
    binned: bool
    differences: tuple[str, ...]
    """Sentences on how the file's version is unlike this stored one."""


@dataclass(slots=True)
class Tally:
    """Counts games, and keeps the first few to show."""

    count: int = 0
    hands: int = 0
    binned: int = 0
    listed: list[Glimpse] = field(default_factory=list)

    def add(self, game: Game, differences: tuple[str, ...] = ()) -> None:
        self.count += 1
        self.hands += len(game.hands)
        self.binned += game.deleted_at is not None
        if len(self.listed) < MOST_LISTED:
            totals = tuple(zip(game.names, game.sheet.totals, strict=True))
            winners = tuple(game.names[seat] for seat in game.sheet.winners)
            binned = game.deleted_at is not None
            self.listed.append(
                Glimpse(game.id, game.night, len(game.hands), totals, winners, binned, differences)
            )


@dataclass(slots=True)
class Share:
    """A player's part in the games that are added."""

    name: str
    new: bool
    games: int = 0
    points: int = 0


@dataclass
class Report:
    """What was imported or, in a dry run, what would be."""

    kind: Literal["archive", "sheet"]
    dry_run: bool
    added: Tally = field(default_factory=Tally)
    already_here: Tally = field(default_factory=Tally)
    differing: Tally = field(default_factory=Tally)
    """The stored games, which stay as they are."""
    players: list[Share] = field(default_factory=list)
    takes_usual: bool = False
    """The group had no usual rules of its own, and takes the archive's."""
    says_who_wins: bool = False
    maybe_running: bool = False
    """A sheet was read as points per hand, but looks much like running totals."""
    headings: tuple[str, ...] = ()
    """Of a sheet's columns that were read as players."""
    left_out: tuple[LeftOut, ...] = ()
    notices: list[str] = field(default_factory=list)

    @property
    def adds_anything(self) -> bool:
        return bool(self.added.count or self.takes_usual or any(p.new for p in self.players))

    def notice(self, text: str) -> None:
        if text not in self.notices and len(self.notices) < MOST_LISTED:
            self.notices.append(text)
