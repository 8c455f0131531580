"""`make bench`. It needs Linux, and a machine with nothing else to do."""

import tempfile
from pathlib import Path

import click

from benchmarks import club, hogs, phone, ratios
from benchmarks.tables import fill

PARTS = ("ratios", "club", "hogs", "phone")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--rounds", type=click.IntRange(10, 5000), default=300, show_default=True)
@click.option("--seconds", type=click.IntRange(5, 600), default=60, help="Of the club's load.")
@click.option("--keep", type=Path, help="Keep the histories in this folder, for the next run.")
def main(parts: tuple[str, ...], rounds: int, seconds: int, keep: Path | None) -> None:
    """Measure the parts named, or all of them."""
    with tempfile.TemporaryDirectory() as scratch:

        def history(count: int) -> Path:
            folder = (keep or Path(scratch)) / str(count)
            if not folder.exists():
                click.echo(f"Making {count:,} games", err=True)
                fill(folder, count)
            return folder

        if not parts or "ratios" in parts:
            ratios.measure(history(1_000), history(10_000), rounds)
        if not parts or "club" in parts:
            club.measure(history(10_000), seconds)
        if not parts or "hogs" in parts:
            hogs.measure(history(1_000), history(10_000))
        if not parts or "phone" in parts:
            phone.measure(history(1_000))


main()
