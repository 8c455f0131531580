"""Slips that the author of a script makes."""

from urllib.parse import quote

import pytest

from tests.support.clients import EXAMPLE


def test_a_missing_field_is_said_to_be_missing(api):
    problem = api.refused("PATCH", f"/games/{api.start()['id']}", {"target": 400})
    assert problem["field"] == "revision"
    assert "is missing" in problem["detail"]


@pytest.mark.parametrize("decks", [-1, 0, 4])
def test_a_hand_with_an_impossible_number_of_decks_is_refused(api, decks):
    game = api.start()
    problem = api.refused("POST", f"/games/{game['id']}/hands", EXAMPLE | {"decks": decks})
    assert problem["field"] == "decks"
    assert api.game(game) == game


def test_a_misspelt_revision_deletes_nothing(api):
    game = api.start()
    assert "revison" in api.refused("DELETE", f"/games/{game['id']}?revison=9")["detail"]
    assert api.game(game) == game


@pytest.mark.parametrize("body", [{"key": 5}, {"revision": "2"}])
def test_a_rematch_refuses_fields_of_the_wrong_kind(api, body):
    game = api.win(api.start(), "Ada", 300)
    assert api.refused("POST", f"/games/{game['id']}/rematch", body)["field"] in body
    assert api.game(game)["rematch"] is None


def test_an_empty_start_is_not_taken_for_the_usual_one(api):
    path = f"/games/{api.start()['id']}/players"
    assert api.refused("POST", path, {"player": "Cy", "start": ""})["field"] == "start"


@pytest.mark.parametrize("name", ["Mum/Dad", "Al/merge", "Who? #1 100%"])
def test_a_player_is_found_by_name_in_an_address(api, name):
    game, player = api.start(name, "Ada"), f"/players/{quote(name, safe='')}"
    assert api.ok("GET", player)["name"] == name
    assert api.ok("PATCH", player, {"retired": True})["retired"]
    seated = api.ok("PATCH", f"/games/{game['id']}{player}", {"revision": 1, "start": 5})
    assert seated["players"][0]["start"] == 5
    api.start("Bo", "Cy")
    assert api.ok("POST", f"{player}/merge", {"into": "Bo"})["name"] == "Bo"
