"""Things that go wrong with a database for as long as a `with` block lasts."""

import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

from scorekeeper.db.engine import db, take_turn


@contextmanager
def another_writer(app, group):
    with app.app_context():
        engine = db.engine
    with engine.connect() as tx:
        take_turn(tx, group.pk)
        yield


@contextmanager
def sqlite_held(app, *statements):
    with closing(sqlite3.connect(Path(app.instance_path, "scorekeeper.db"))) as other:
        for statement in statements:
            other.execute(statement).fetchall()
        yield


@contextmanager
def crashed(postgres):
    postgres.crash()
    try:
        yield
    finally:
        postgres.start()
