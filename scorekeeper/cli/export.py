"""`scorekeeper export`"""

import io
import os
import sys
from contextlib import suppress
from tempfile import TemporaryFile
from typing import IO

import click

from scorekeeper.cli.transferring import Meter, exit_tidily_on_signals, home_group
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
    exit_tidily_on_signals()
    export = export_archive if kind == "archive" else export_csv
    with home_group("The export is not whole") as group, Meter() as meter, TemporaryFile() as whole:
        whole.writelines(export(group, watch=meter))
        whole.seek(0)
        _write_all_or_nothing(whole, sys.stdout.buffer)


def _write_all_or_nothing(whole: IO[bytes], out: IO[bytes]) -> None:
    """A spreadsheet that a full disk cut short could pass for whole, so the part is taken back."""
    start = out.seek(0, io.SEEK_END) if out.seekable() else None
    try:
        while part := whole.read(io.DEFAULT_BUFFER_SIZE):
            # Unbuffered output takes what fits and says how much that was.
            while part := part[out.write(part) :]:
                pass
        out.flush()
    except BaseException:
        if start is not None:
            with suppress(OSError):
                os.ftruncate(out.fileno(), start)
                # Python would write what is still in its buffer as it exits.
                os.dup2(os.open(os.devnull, os.O_WRONLY), out.fileno())
        raise
