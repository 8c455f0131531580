"""`scorekeeper backup`"""

from pathlib import Path

import click

from scorekeeper.cli.transferring import exit_tidily_on_signals
from scorekeeper.config import read_settings
from scorekeeper.transfer.service.backups import back_up


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Copy the database to FILE, even while games are being scored."""
    exit_tidily_on_signals()
    if aside := back_up(read_settings(), file):
        click.echo(f"{file} held another installation's games. They are now in {aside}")
    click.echo(f"Backed up to {file}. It holds your link's key, so keep it private.")
