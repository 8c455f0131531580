"""Games: starting, reading, amending and finishing."""

from scorekeeper.games.api.changes import MaybeSeen, created, request_key, write_to
from scorekeeper.games.schemas.answers import Game, Games, Revision, summary_fields, whole_game
from scorekeeper.games.schemas.requests import Change, CheckedAmendment, NewGame, PlayOn, Stop
from scorekeeper.games.service import amending, finishing, starting, viewing
from scorekeeper.games.service.changes import Write
from scorekeeper.web.api import Api, Page
from scorekeeper.web.context import current_group

blueprint = Api("api_games", "Games")


@blueprint.operation("POST /games", "startGame", example={"players": ["You", "Ada", "Bo"]})
def start(body: NewGame) -> tuple[Game, bool]:
    """Start a game"""
    return created(starting.start_game(current_group().pk, body, request_key(body.key)))


@blueprint.operation("GET /games", "listGames")
def index(query: Page) -> Games:
    """List games, newest first"""
    games, cursor = viewing.list_games(current_group().pk, query.limit or 50, query.cursor)
    return Games.of(games=list(map(summary_fields, games)), next=cursor)


@blueprint.operation("GET /games/<id:game_id>", "getGame")
def show(game_id: str) -> Game:
    """Read a game"""
    return whole_game(viewing.get_game(current_group().pk, game_id))


@blueprint.operation("GET /games/<id:game_id>/revision", "getRevision")
def revision(game_id: str) -> Revision:
    """See cheaply whether a game has changed"""
    return Revision(revision=viewing.get_revision(current_group().pk, game_id))


@blueprint.operation(
    "PATCH /games/<id:game_id>", "amendGame", example={"revision": 4, "target": 400}
)
def amend(game_id: str, body: CheckedAmendment) -> Game:
    """Change a game's goal, rules, seating, dealer, note or date"""
    return whole_game(amending.amend_game(write_to(game_id, body, preview=body.preview), body).game)


@blueprint.operation("POST /games/<id:game_id>/rematch", "startRematch", example={})
def rematch(game_id: str, body: Change) -> tuple[Game, bool]:
    """Start a finished game's one rematch, or get it again"""
    # Asking twice is always safe, so the body's key and revision have nothing to guard.
    return created(starting.start_rematch(current_group().pk, game_id))


@blueprint.operation("POST /games/<id:game_id>/play-on", "playOn", example={"to": 600})
def play_on(game_id: str, body: PlayOn) -> Game:
    """Reopen a game that was won or stopped"""
    return whole_game(finishing.play_on(write_to(game_id, body), body.to).game)


@blueprint.operation("POST /games/<id:game_id>/stop", "stopGame", example={"result": "leader"})
def stop(game_id: str, body: Stop) -> Game:
    """Stop a game early"""
    return whole_game(finishing.stop_game(write_to(game_id, body), body.result).game)


@blueprint.operation("DELETE /games/<id:game_id>", "deleteGame")
def delete(game_id: str, query: MaybeSeen) -> Game:
    """Put a game in the bin"""
    return whole_game(
        finishing.delete_game(Write(current_group().pk, game_id, query.revision)).game
    )


@blueprint.operation("POST /games/<id:game_id>/restore", "restoreGame", example={})
def restore(game_id: str, body: Change) -> Game:
    """Take a game out of the bin"""
    return whole_game(finishing.restore_game(write_to(game_id, body)).game)
