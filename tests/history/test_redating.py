from dataclasses import replace
from datetime import timedelta

import pytest

from scorekeeper.db.engine import writing
from scorekeeper.games.queries import games
from tests.support.clients import EXAMPLE, text_of


@pytest.fixture
def game(app, api, group):
    """Begun at 20:00, with its two hands saved 10 and 25 minutes later."""
    game = api.start(target=150, started_at="2026-11-14T20:00", timezone="America/Los_Angeles")
    api.hand(game, **EXAMPLE)
    api.hand(game, **EXAMPLE)
    with app.app_context(), writing(group.pk) as tx:
        stored = games.find_game(tx, group.pk, game["id"])
        entries = tuple(
            replace(saved, saved_at=stored.started_at + timedelta(minutes=minutes))
            for saved, minutes in zip(stored.entries, (10, 25), strict=True)
        )
        games.update_game(tx, stored, replace(stored, entries=entries))
    return game


def redate(member, game, day, time):
    form = member.get(f"/games/{game['id']}/details")
    return member.submit(form, "Save", {"day": day, "time": time})


def minutes(api, game):
    return api.ok("GET", f"/games/{game['id']}/review")["minutes"]


@pytest.mark.parametrize(
    ("time", "started_at", "heading"),
    [
        ("00:40", "2026-11-08T08:40", "Night of Saturday 7 November 2026, at 00:40 on Sunday"),
        ("04:59", "2026-11-08T12:59", "Night of Saturday 7 November 2026, at 04:59 on Sunday"),
        ("05:00", "2026-11-07T13:00", "Saturday 7 November 2026, 05:00"),
        ("", "2026-11-07T20:00", "Saturday 7 November 2026"),
    ],
)
def test_the_form_and_the_heading_name_the_same_night(api, member, game, time, started_at, heading):
    assert f"{heading} ·" in text_of(redate(member, game, "2026-11-07", time))
    assert api.game(game)["started_at"].startswith(started_at)
    assert 'value="2026-11-07"' in member.get(f"/games/{game['id']}/details").text


def test_a_paper_game_after_midnight_stays_on_the_night_given(api, member):
    typed = {"day": "1998-12-31", "time": "00:40", "name1": "Ada", "name2": "Bo"}
    member.submit(member.get("/games/paper"), "Save", typed | {"points1": "9", "points2": "1"})
    assert api.ok("GET", "/games")["games"][0]["night"] == "1998-12-31"


def test_a_game_lasts_as_long_wherever_it_is_moved(api, member, game):
    assert minutes(api, game) == 25
    for day, time in (("2026-11-14", "19:30"), ("2026-11-14", "00:40"), ("2019-05-04", "")):
        assert redate(member, game, day, time).status_code == 200
        assert minutes(api, game) == 25
    for change in ({"timezone": "Asia/Tokyo"}, {"started_at": "2030-01-01T21:00"}):
        api.amend(game, **change)
        assert minutes(api, game) == 25


def test_no_hand_is_moved_beyond_the_years_that_an_archive_can_hold(api, game):
    api.amend(game, started_at="2199-12-31T23:45:00Z")
    archive = api.send("GET", "/export").text
    assert "2199-12-31T23:55" in archive
    assert "2200-01-01" not in archive
