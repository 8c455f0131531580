"""A clock that was far ahead, and has been put right."""

import os
import sys
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, timedelta
from unittest.mock import patch

import pytest

from scorekeeper.db.times import now
from scorekeeper.transfer.service import backups
from scorekeeper.web import rate_limit
from tests.support.clients import EXAMPLE, Api
from tests.transfer.histories import bring, export


@contextmanager
def clock_ahead(years):
    modules = [it for name, it in sys.modules.items() if name.startswith("scorekeeper.")]
    ahead = timedelta(days=365 * years)
    patches = [
        patch.object(it, "now", lambda: now() + ahead) for it in modules if hasattr(it, "now")
    ]
    for each in patches:
        each.start()
    try:
        yield
    finally:
        patch.stopall()


def test_todays_game_opens_and_a_misdated_one_does_not(api, member):
    with clock_ahead(10):
        api.start("Eve", "Fay", timezone="Asia/Tokyo")
    assert member.client.get("/").status_code == 200
    today = api.start(timezone="Europe/London")
    assert member.client.get("/").location == today["url"]


def test_a_new_game_follows_the_last_one_that_was_really_played(api, member):
    with clock_ahead(10):
        api.win(api.start("Eve", "Fay", timezone="Asia/Tokyo"), "Eve", 200)
    api.win(api.start(timezone="Europe/London"), "You", 300)
    assert 'value="Ada" checked' in member.get("/").text
    assert api.start()["timezone"] == "Europe/London"


@pytest.mark.sqlite_only
def test_daily_backups_go_on_and_the_misdated_ones_are_dropped_first(api, app):
    settings, game = app.config["SETTINGS"], api.start(target=100_000)
    days = [date(2020, 1, 1) + timedelta(count) for count in range(7)]
    for day in [*(day.replace(year=2099) for day in days), *days[:5]]:
        api.hand(game, **EXAMPLE)
        if day.year == 2099:
            os.utime(backups.live_file(settings), (4_070_908_800 + day.day,) * 2)
        backups.keep_daily_backup(settings, day)
    kept = sorted(path.stem[6:] for path in settings.backup_folder.iterdir())
    assert kept == [*map(str, days[:5]), "2099-01-06", "2099-01-07"]
    assert backups.last_daily_backup(settings) == days[4]


def test_a_rate_limit_does_not_last_until_the_wrong_date(make_app, monkeypatch):
    monkeypatch.setattr(rate_limit, "BAD_KEYS", replace(rate_limit.BAD_KEYS, most=1))
    stranger = Api(make_app(ACCESS="groups").test_client(), "0" * 32)
    with clock_ahead(10):
        assert [stranger.send("GET", "/games").status_code for _ in range(2)] == [401, 429]
    assert [stranger.send("GET", "/games").status_code for _ in range(2)] == [401, 429]


def test_a_hand_saved_centuries_ahead_does_not_spoil_the_archive(api):
    game = api.start()
    with clock_ahead(230):
        api.hand(game, **EXAMPLE)
    archive = export(api).replace(game["id"].encode(), b"0123456789ab")
    assert bring(api, archive)["added"]["hands"] == 1
