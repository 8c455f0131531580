"""What the game page says about a game, and what it tells its scripts."""

from typing import Any

from scorekeeper.db.records import Game, SavedHand
from scorekeeper.scoring import Rules
from scorekeeper.scoring.cards import rank_named
from scorekeeper.scoring.hand import hand_values, hand_winners
from scorekeeper.scoring.rules import HOUSE_RULES
from scorekeeper.scoring.sheet import Row, contenders, leaders
from scorekeeper.scoring.table import spoken_list
from scorekeeper.web.wording import does


def headline(game: Game) -> str:
    """The result, at the table and in the history alike."""
    sheet = game.sheet
    winners = [isolated(game.names[seat]) for seat in sheet.winners]
    if not winners:
        return "Stopped with no result" if sheet.finished else "Not finished yet"
    total = sheet.totals[sheet.winners[0]]
    if len(winners) > 1:
        return f"{spoken_list(winners)} share the win on {total}"
    return f"{does(winners[0], 'win')} with {total}"


def isolated(name: str) -> str:
    """So that a name written right to left does not reorder the words around it."""
    return name if name.isascii() else f"\u2068{name}\u2069"


def ahead(game: Game) -> tuple[int, ...]:
    """Who is winning, unless everyone is level."""
    among = contenders(game.table, game.sheet.rows)
    best = leaders(game.table, game.sheet.totals, among)
    return best if len(best) < len(among) else ()


def gains(game: Game, row: Row) -> str:
    """`You +75`"""
    scored = [f"{game.names[seat]} {points:+}" for seat, points in row.points.items() if points]
    return ", ".join(scored) or "no points"


def holdings(game: Game, row: Row | SavedHand) -> str:
    """`Ada A 4 J J · Bo 50 points`"""
    parts = ["Doubled"] if row.hand.doubled and game.table.rules.double else []
    parts += ["Blocked"] if row.hand.kind == "blocked" else []
    # Spaces alone would not show where a card with two words in its name ends.
    gap = ", " if any(" " in rank for rank in game.table.rules.values) else " "
    for seat, left in row.hand.left.items():
        held = f"{left} points" if isinstance(left, int) else gap.join(card.face for card in left)
        parts.append(f"{game.names[seat]} {held}")
    return " · ".join(parts)


def undone_hand(game: Game) -> tuple[int, SavedHand]:
    """The hand removed last, and the number that it had."""
    kept = [saved for saved in game.entries if not saved.removed or saved.id == game.undone]
    return next(pair for pair in enumerate(kept, 1) if pair[1].removed)


def arithmetic(game: Game, row: Row) -> str:
    """How a hand's points came about."""
    rules = game.table.rules
    if row.hand.kind == "written":
        return "The points are as they were written on the sheet."
    twice = " The hand counts twice." if row.hand.doubled and rules.double else ""
    if rules.scoring == "penalty":
        return "Each player takes the value of their own cards." + twice
    values, winners = hand_values(row.hand, rules), hand_winners(row.hand, rules)
    if not winners:
        return "Everyone is level, so nobody scores."
    lowest = values[winners[0]]
    parts = [value - lowest for seat, value in values.items() if seat not in winners]
    total = " + ".join(map(str, parts)) + (f" = {sum(parts)}" if len(parts) > 1 else "")
    names = spoken_list([game.names[seat] for seat in winners])
    if row.hand.kind == "out":
        return f"{total} for {names}.{twice}"
    share = f", shared: {sum(parts) // len(winners)} each" if len(winners) > 1 else ""
    return f"Lowest: {names}, with {lowest}. The others are over by {total}{share}.{twice}"


def script_data(game: Game) -> dict[str, Any]:
    """The `Game` type of `static/js/lib/types.js`."""
    table, sheet = game.table, game.sheet
    ids = [player.id for player in game.players]
    return {
        "id": game.id,
        "revision": game.revision,
        "names": dict(zip(ids, game.names, strict=True)),
        "totals": dict(zip(ids, sheet.totals, strict=True)),
        "order": ids,
        "seating": [ids[seat] for seat in table.seating],
        "playing": [ids[seat] for seat in table.playing],
        "dealer": sheet.next and ids[sheet.next.dealer],
        "cardsEach": table.rules.cards_dealt(len(table.seating)),
        "target": table.goal.target,
        "handLimit": table.goal.hand_limit,
        "hands": len(game.hands),
        "last": game.hands[-1].id if game.hands else None,
        # Enough to recognise any hand that a phone could still be holding.
        "keys": [saved.key for saved in game.entries[-30:] if saved.key],
        "open": not sheet.finished and not game.deleted_at,
        "binned": game.deleted_at is not None,
        "result": headline(game) if sheet.finished else None,
        "rematch": game.rematch,
        "rules": script_rules(table.rules),
    }


def script_rules(rules: Rules) -> dict[str, Any]:
    return {
        **{name: getattr(rules, name) for name in HOUSE_RULES},
        "doubleFor": rules.double_for,
        "ranks": [
            {
                "name": rank,
                "label": rank_named(rank).short or rank,
                "plural": rank_named(rank).plural,
                "value": rules.values[rank],
                "copies": rules.copies[rank],
                "wild": rank in rules.wild,
            }
            for rank in rules.deck
        ],
    }
