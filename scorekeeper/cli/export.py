"""`scorekeeper export`"""

import sys

import click

from scorekeeper.cli.transferring import Meter, home_group
from scorekeeper.transfer.service.exporting import export_archive, export_csv


@click.command("export")
@click.option(
    "--format",
    "kind",
    type=click.Choice(["archive", "csv"]),
    default="archive",
    show_default=True,
    help="archive: everything, to import elsewhere. csv: the points, for a spreadsheet.",
)
def command(kind: str) -> None:
    """Write the whole history to standard output.

    For example: scorekeeper export > games.jsonl
    """
    with home_group("The export is not whole") as group, Meter() as meter:
        export = export_archive if kind == "archive" else export_csv
        sys.stdout.buffer.writelines(export(group, watch=meter))
        sys.stdout.buffer.flush()
