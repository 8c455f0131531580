"""What a sheet's Winner column says about which total wins."""

from scorekeeper.transfer.sheets.games import SheetGame, Winner
from scorekeeper.transfer.sheets.layout.headings import name_key, tidy_name
from scorekeeper.transfer.sheets.scores.drafts import Draft


def ruled_out(draft: Draft, game: SheetGame) -> tuple[Winner, ...]:
    """The rules that most of the names in it go against."""
    if (column := draft.table.winner) is None:
        return ()
    seats = {name_key(name): seat for seat, name in enumerate(game.players)}
    rows = [(entry, hand.points) for entry, hand in zip(draft.hands, game.hands, strict=True)]
    rows += [(entry, game.totals) for _, entry in draft.totals]
    named = [
        (seat, points)
        for entry, points in rows
        if (seat := seats.get(name_key(tidy_name(entry.row[column])))) is not None
    ]
    # One name throughout is the game's winner. Several are the winners of its hands.
    if len({seat for seat, _ in named}) == 1:
        named = [(named[0][0], game.totals)]
    against: dict[Winner, int] = {"highest": 0, "lowest": 0}
    for seat, points in named:
        figures = [figure for figure in points if figure is not None]
        against["highest"] += points[seat] != max(figures)
        against["lowest"] += points[seat] != min(figures)
    return tuple(rule for rule, count in against.items() if 2 * count > len(named))
