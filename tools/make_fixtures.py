"""Writes a database and an archive of this release, which every later release must open.

Run it once for each release that changes either format: `python -m tools.make_fixtures`.
Never run it again for a release that has gone out. The key in the database has never let anyone
into anything.
"""

import json
import os
import tempfile
from importlib.metadata import version
from pathlib import Path

from scorekeeper import create_app
from scorekeeper.db.engine import db
from scorekeeper.db.snapshots import connect, copy_database, drop_keys
from scorekeeper.groups import service as groups
from scorekeeper.transfer.service import backups
from tests.support.clients import Api
from tests.transfer.histories import all_games, export, play_a_bit_of_everything

FOLDER = Path(__file__).resolve().parent.parent / "tests" / "fixtures" / version("scorekeeper")


def make_harmless(copy):
    drop_keys(copy)
    with connect(copy) as connection:
        connection.execute("UPDATE groups SET key = ?", ("0" * 32,))
        # Small pages make a small file of so few rows.
        connection.execute("PRAGMA page_size = 512")
        connection.execute("VACUUM")


def main():
    for name in [name for name in os.environ if name.startswith("SCOREKEEPER_")]:
        del os.environ[name]
    FOLDER.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as instance:
        app = create_app({"INSTANCE": instance})
        with app.app_context():
            api = Api(app.test_client(), groups.home_group().key)
        play_a_bit_of_everything(api)
        (FOLDER / "archive.jsonl").write_bytes(export(api))
        answers = {f"/games/{game['id']}": game for game in all_games(api)}
        answers |= {path: api.ok("GET", path) for path in ("/usual", "/players", "/bin")}
        (FOLDER / "answers.json").write_text(json.dumps(answers) + "\n", "utf-8")
        live = backups.live_file(app.config["SETTINGS"])
        copy_database(live, FOLDER / "scorekeeper.db", make_harmless)
        with app.app_context():
            db.engine.dispose()
    print(f"Wrote {FOLDER}")


if __name__ == "__main__":
    main()
