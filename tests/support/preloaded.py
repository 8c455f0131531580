"""Only the process that others are forked from imports this, to load all that they will need."""

import gc
from tempfile import TemporaryDirectory

from scorekeeper import create_app
from scorekeeper.cli import main
from tests.support import forked  # noqa: F401

main.get_command(None, "serve")
with TemporaryDirectory() as folder:
    create_app({"INSTANCE": folder})
gc.collect()
# Otherwise each copy's first collection would touch, and so copy, every page of memory.
gc.freeze()
