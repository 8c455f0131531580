"""`scorekeeper score`"""

import json

import click

from scorekeeper.scoring import make_rules, parse_cards, value_of
from scorekeeper.scoring.deck import check_deck
from scorekeeper.scoring.limits import MAX_DECKS
from scorekeeper.scoring.presets import DEFAULT_PRESET, PRESETS


@click.command("score")
@click.argument("typed", metavar="HAND...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Answer in JSON.")
@click.option("--preset", type=click.Choice(list(PRESETS)), default=DEFAULT_PRESET)
@click.option("--decks", type=click.IntRange(1, MAX_DECKS), default=1, help="Decks in play.")
def command(typed: tuple[str, ...], as_json: bool, preset: str, decks: int) -> None:
    """Value typed hands, one argument each.

    For example: scorekeeper score "A 4 J J" 8
    """
    rules = make_rules({"preset": preset, "decks": decks})
    hands = [parse_cards(text, rules) for text in typed]
    if not all(hands):
        raise click.ClickException(f"Hand {hands.index(()) + 1} has no cards.")
    check_deck((card for cards in hands for card in cards), rules)
    values = [value_of(cards, rules) for cards in hands]
    if as_json:
        scored = [
            {"cards": [str(card) for card in cards], "points": value}
            for cards, value in zip(hands, values, strict=True)
        ]
        click.echo(json.dumps({"hands": scored, "total": sum(values)}))
        return
    for cards, value in zip(hands, values, strict=True):
        click.echo(f"{value:>5}  {', '.join(str(card) for card in cards)}")
    click.echo(f"{sum(values):>5}  in all")
