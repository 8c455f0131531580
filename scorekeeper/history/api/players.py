"""Players: the league table, their figures, the group's records, and housekeeping."""

from scorekeeper.history import schemas
from scorekeeper.history.queries.statistics import Tally
from scorekeeper.history.service import roster, statistics
from scorekeeper.history.service.scope import read_scope
from scorekeeper.web.api import Api
from scorekeeper.web.context import current_group

blueprint = Api("api_players", "Players")


@blueprint.operation("GET /players", "getLeague")
def league(query: schemas.Period) -> schemas.League:
    """Read the league table"""
    found = statistics.get_league(current_group().pk, read_scope(query.model_dump(by_alias=True)))
    ranked = [
        schemas.Standing.of(own, own.player, own.overall, by_game=own.variants)
        for own in found.standings
    ]
    absent = [schemas.Standing.of(one, Tally(), by_game={}, rank=None) for one in found.absent]
    return schemas.League(players=ranked + absent)


@blueprint.operation("GET /players/<path:player>", "getPlayer")
def show(player: str) -> schemas.Career:
    """Read a player's figures"""
    career = statistics.get_career(current_group().pk, player)
    return schemas.Career.of(
        career.player,
        career.overall,
        career,
        by_game={
            variant: schemas.CareerTally.of(tally, best_hand=career.best_hands.get(variant))
            for variant, tally in career.variants.items()
        },
        recent=[schemas.Finish.of(finish, won=bool(finish.wins)) for finish in career.recent],
        months=[schemas.Month.of(month, month=f"{month.start:%Y-%m}") for month in career.months],
        head_to_head=[schemas.Rivalry.of(met.rival, met) for met in career.rivalries],
    )


@blueprint.operation(
    "PATCH /players/<path:player>", "amendPlayer", example={"retired": True}, refuses=(409,)
)
def amend(player: str, body: schemas.PlayerChanges) -> schemas.Player:
    """Rename or retire a player"""
    return schemas.Player.of(roster.amend_player(current_group().pk, player, **dict(body)))


@blueprint.operation(
    "POST /players/<path:player>/merge", "mergePlayers", example={"into": "Ada"}, refuses=(409,)
)
def merge(player: str, body: schemas.Merger) -> schemas.Player:
    """Make two players one, for good"""
    return schemas.Player.of(roster.merge_players(current_group().pk, player, body.into))


@blueprint.operation("GET /records", "getRecords")
def records(query: schemas.OneGame) -> schemas.Records:
    """Read the group's records for one kind of game"""
    found = statistics.get_records(current_group().pk, read_scope(dict(query)))
    held = {
        name: schemas.Record.of(feat, player=who.name) for name, (who, feat) in found.held.items()
    }
    return schemas.Records(game=found.variant, games=found.variants, records=held)
