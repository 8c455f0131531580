"""People coming and going."""

from scorekeeper.games.api.changes import created, write_to
from scorekeeper.games.schemas.answers import Game, whole_game
from scorekeeper.games.schemas.requests import Joiner, SeatChange
from scorekeeper.games.service import seating
from scorekeeper.web.api import Api

blueprint = Api("api_seats", "Seats")


@blueprint.operation(
    "POST /games/<id:game_id>/players", "joinGame", example={"player": "Cy", "start": "lowest"}
)
def join(game_id: str, body: Joiner) -> tuple[Game, bool]:
    """Seat a late joiner"""
    write = write_to(game_id, body)
    return created(seating.join_game(write, body.player, start=body.start, after=body.after))


@blueprint.operation(
    "PATCH /games/<id:game_id>/players/<path:player>",
    "changeSeat",
    example={"revision": 4, "status": "sitting_out"},
)
def change(game_id: str, player: str, body: SeatChange) -> Game:
    """Sit out the next hand, leave, come back, or correct a starting total"""
    write = write_to(game_id, body)
    return whole_game(seating.change_seat(write, player, status=body.status, start=body.start).game)
