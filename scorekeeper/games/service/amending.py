"""Changing what a table agreed, or what is recorded about its game."""

from dataclasses import replace
from datetime import timedelta

from scorekeeper.db.engine import Tx
from scorekeeper.db.records import Game, SavedHand
from scorekeeper.db.times import local
from scorekeeper.errors import Invalid
from scorekeeper.games.schemas.requests import MAX_NOTE, Amendment
from scorekeeper.games.service.changes import Saved, Write, change_game
from scorekeeper.games.service.dates import YEARS, choose_timezone, place_in_time
from scorekeeper.games.service.seating import with_dealer, with_seating
from scorekeeper.scoring import ScoringError, Table, check_hand, make_goal, make_rules
from scorekeeper.scoring.table import check_table


def amend_game(write: Write, amendment: Amendment) -> Saved:
    def edit(tx: Tx, game: Game) -> Game:
        if amendment.rules or amendment.goal:
            game = replace(game, table=_agreed(game, amendment))
        if amendment.seating is not None:
            game = with_seating(game, amendment.seating)
        if amendment.dealer is not None:
            game = with_dealer(game, amendment.dealer)
        if amendment.note is not None:
            game = replace(game, note=clean_note(amendment.note))
        if amendment.started_at or amendment.timezone is not None:
            game = _redated(tx, game, amendment)
        return game

    return change_game(write, edit)


def clean_note(typed: str) -> str:
    note = "\n".join(typed.replace("\0", "").splitlines()).strip()
    if len(note) > MAX_NOTE:
        message = f"A note can have up to {MAX_NOTE:,} characters; this one has {len(note):,}."
        raise Invalid("note", message)
    return note


def _agreed(game: Game, amendment: Amendment) -> Table:
    table = game.table
    players = len(table.seating)
    if amendment.goal:
        table = replace(table, goal=make_goal(**amendment.goal, players=players))
    if amendment.rules:
        table = replace(table, rules=make_rules(amendment.rules, players=players, base=table.rules))
        for number, saved in enumerate(game.hands, 1):
            try:
                check_hand(saved.hand, table)
            except ScoringError as error:
                message = f"Hand {number} could not have been played by these rules. {error}"
                raise Invalid("rules", message, "impossible_hand", hand=number) from error
    if not table.imported:
        check_table(table)
    return table


def _redated(tx: Tx, game: Game, amendment: Amendment) -> Game:
    given = game.timezone if amendment.timezone is None else amendment.timezone
    timezone = choose_timezone(tx, game.group, given)
    when = amendment.started_at
    if when is None and game.started_at and not game.timed:
        when = local(game.started_at, game.timezone).date()
    if when is None:
        return replace(game, timezone=timezone)
    started_at, timed = place_in_time(when, timezone)
    # The hands move with the start, so that the game lasts as long as it did.
    if game.started_at and (shift := started_at - game.started_at):
        game = replace(game, entries=tuple(_moved(saved, shift) for saved in game.entries))
    return replace(game, timezone=timezone, started_at=started_at, timed=timed)


def _moved(saved: SavedHand, shift: timedelta) -> SavedHand:
    moment = saved.saved_at and saved.saved_at + shift
    # An archive that held a time beyond these years could not be read back.
    return replace(saved, saved_at=moment if moment and moment.year in YEARS else None)
