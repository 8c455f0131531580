"""Reads an archive a record at a time. Only one that is read to its end is known to be whole."""

from collections.abc import Iterator
from typing import IO, Any

from scorekeeper.scoring import ScoringError
from scorekeeper.transfer.archive.fields import Fields
from scorekeeper.transfer.archive.games import read_game
from scorekeeper.transfer.archive.lines import CUT_SHORT, read_lines
from scorekeeper.transfer.archive.values import (
    FORMAT,
    MAX_PLAYER_LINES,
    VERSION,
    ArchivedGame,
    ArchivedPlayer,
    ArchivedUsual,
    ArchiveError,
    Record,
)


def read_archive(file: IO[bytes]) -> Iterator[tuple[int, Record]]:
    """Each record, with its line's number. Raises `ArchiveError` at the first fault.

    Whoever stores the records checks what needs more than the rules of the game: names, notes,
    time zones, and the usual rules.
    """
    lines = read_lines(file)
    _check_header(next(lines, (0, {}))[1])
    contents = _Contents()
    for number, values in lines:
        try:
            record = contents.read(values)
        except (ArchiveError, ScoringError) as error:
            raise ArchiveError(str(error), line=number) from error
        if record:
            yield number, record
    if not contents.ended:
        raise ArchiveError(CUT_SHORT, "cut_short")


def _check_header(header: dict[str, Any]) -> None:
    version = header.get("version")
    if header.get("format") != FORMAT:
        message = "This file is not a Scorekeeper archive, or it has lost its first line."
        raise ArchiveError(message, "wrong_kind")
    if type(version) is not int or version < 1:
        raise ArchiveError("This archive's first line gives no version number.")
    if version > VERSION:
        raise ArchiveError(
            f"This archive was written by a newer Scorekeeper: this one reads archives up to "
            f"version {VERSION}. Upgrade Scorekeeper to import it.",
            "newer_archive",
        )


class _Contents:
    """What the lines so far have held, which later ones must agree with."""

    def __init__(self) -> None:
        self.names: dict[str, str] = {}
        self.games: set[str] = set()
        self.has_usual = self.ended = False

    def read(self, values: dict[str, Any]) -> Record | None:
        if self.ended:
            raise ArchiveError("There is more after the archive's end. Import one at a time.")
        match values.get("type"):
            case "game":
                return self._game(values)
            case "player":
                return self._player(Fields(values, {"type", "id", "name", "retired"}, "A player"))
            case "usual":
                return self._usual(Fields(values, {"type", "rules", "goal", "targets"}, "This"))
            case "end":
                self._end(Fields(values, {"type", "players", "games"}, "The end"))
                return None
        raise ArchiveError("“type” must be one of: usual, player, game, end.")

    def _game(self, values: dict[str, Any]) -> ArchivedGame:
        game = read_game(values, self.names)
        if game.id in self.games:
            raise ArchiveError(f"An earlier line has the game {game.id} too.")
        self.games.add(game.id)
        return game

    def _player(self, given: Fields) -> ArchivedPlayer:
        player = ArchivedPlayer(given.id("id"), given.text("name"), given.flag("retired"))
        if player.id in self.names:
            raise ArchiveError(f"An earlier line has the player {player.id} too.")
        if len(self.names) >= MAX_PLAYER_LINES:
            raise ArchiveError(f"An archive can hold {MAX_PLAYER_LINES:,} players.")
        self.names[player.id] = player.name
        return player

    def _usual(self, given: Fields) -> ArchivedUsual:
        if self.has_usual:
            raise ArchiveError("An earlier line has the usual rules too.")
        self.has_usual = True
        return ArchivedUsual(*map(given.mapping, ("rules", "goal", "targets")))

    def _end(self, given: Fields) -> None:
        for name, found in (("players", len(self.names)), ("games", len(self.games))):
            if given.number(name, 0, MAX_PLAYER_LINES**2) != found:
                raise ArchiveError(
                    f"The count of {name} here does not match the {found:,} in the archive. "
                    "Lines were lost or added."
                )
        self.ended = True
