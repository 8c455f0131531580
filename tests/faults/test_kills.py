"""The server is killed at random moments while several phones save hands."""

import random
import sqlite3
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPException
from itertools import count
from pathlib import Path
from threading import Event

from tests.support.clients import totals
from tests.support.server import START_SECONDS

PHONES = 6
KILLS_PER_TABLE = 5
MOST_PER_LIFE = 50


class Phone:
    """Saves hands that their values tell apart, and sends an unanswered one again, as pages do."""

    def __init__(self, game, values):
        self.game, self.values = game, values
        self.acknowledged, self.unanswered = [], None
        self.counts = Counter()

    def save_one(self, api):
        again = self.unanswered is not None
        value = self.unanswered = self.unanswered if again else next(self.values)
        body = {"key": f"hand {value}", "out": "Ada", "left": {"Bo": value}}
        response = api.send("POST", f"/games/{self.game['id']}/hands", body)
        assert response.status_code in ((200, 201) if again else (201,)), response.text
        if again:
            self.counts["stored, answer lost" if response.status_code == 200 else "not stored"] += 1
        self.acknowledged.append(value)
        self.unanswered = None

    def save_until_cut_off(self, api, under_way):
        try:
            for _ in range(MOST_PER_LIFE):
                self.save_one(api)
                under_way.set()
        except (OSError, HTTPException):
            pass


def check_games(api, games, phones):
    for game in games:
        stored = api.game(game)
        values = [hand["points"][0] for hand in stored["hands"]]
        at_it = [phone for phone in phones if phone.game is game]
        acknowledged = [value for phone in at_it for value in phone.acknowledged]
        in_doubt = {phone.unanswered for phone in at_it}
        assert len(values) == len(set(values)), "a hand was doubled"
        assert set(values) - in_doubt == set(acknowledged), "a hand was lost, or came from nowhere"
        assert (totals(stored)[0], stored["revision"]) == (sum(values), len(values) + 1)


def test_every_acknowledged_hand_is_there_exactly_once(server, app_settings, size):
    chance, counts = random.Random(8), Counter()
    database = Path(app_settings["INSTANCE"], "scorekeeper.db")
    played = []
    for _ in range(size(5, 10, 200) // KILLS_PER_TABLE):
        games = [server.api.start("Ada", "Bo", hand_limit=1000) for _ in range(2)]
        values = count(1)
        phones = [Phone(games[seat % 2], values) for seat in range(PHONES)]
        for _ in range(KILLS_PER_TABLE):
            under_way = Event()
            with ThreadPoolExecutor(PHONES) as pool:
                saving = [pool.submit(p.save_until_cut_off, server.api, under_way) for p in phones]
                under_way.wait(START_SECONDS)
                time.sleep(chance.uniform(0, 0.25))
                server.kill()
                for phone in saving:
                    phone.result()
            counts["kills"] += 1
            counts["kills that left a journal"] += Path(f"{database}-journal").exists()
            check_games(server.start().api, games, phones)
        for phone in phones:
            phone.save_one(server.api)
            counts.update(phone.counts, acknowledged=len(phone.acknowledged))
        played.append((games, phones))
    for games, phones in played:
        check_games(server.api, games, phones)
    assert counts["not stored"] + counts["stored, answer lost"] >= counts["kills"]
    if database.exists():
        with closing(sqlite3.connect(database)) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    print(f"\n{dict(counts)}")
