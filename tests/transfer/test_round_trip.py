"""Whatever a table can do to its games, an export and an import give them back."""

from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.scoring.presets import PRESETS
from tests.support.refusals import assert_listed_refusal
from tests.transfer.histories import CLEAN, all_games, bring, counts, export

NAMES = ["You", "Ada", "Zoë", "=1+1", "Total", "李", "O'Neil, Jr", "007"]
ZONES = ["Europe/London", "America/Los_Angeles", "UTC+05:30"]
notes = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=30)


def some_rules(random):
    return {
        "scoring": random.choice(["collect", "penalty"]),
        "double": random.random() < 0.5,
        "decks": random.randint(1, 2),
        "values": {"7": random.randint(0, 99)},
    }


def some_hand(random, game):
    names = [player["name"] for player in game["players"] if player["status"] == "playing"]
    out = random.choice([None, *names])
    ranks = list(game["rules"]["values"])[:-1]
    left = {
        name: random.choice([random.randint(0, 90), ", ".join(random.choices(ranks, k=2))])
        for name in names
        if name != out
    }
    return {"out": out, "left": left, "doubled": game["rules"]["double"] and random.random() < 0.3}


def some_request(random, game, note):
    """One that a table might send. Not all of them are accepted."""
    number, seen = random.randint(1, len(game["hands"]) or 1), {"revision": game["revision"]}
    player = random.choice(game["players"])["id"]
    status = random.choice(["playing", "sitting_out", "left"])
    return random.choice(
        [
            *[("POST", "/hands", some_hand(random, game))] * 10,
            ("PUT", f"/hands/{number}", seen | some_hand(random, game)),
            ("POST", f"/hands/{number}/insert", seen | some_hand(random, game)),
            *[("DELETE", f"/hands/{number}?revision={game['revision']}", None)] * 2,
            ("POST", "/players", {"player": random.choice(NAMES), "start": "lowest"}),
            ("PATCH", f"/players/{player}", seen | {"status": status}),
            ("PATCH", "", seen | {"rules": some_rules(random)}),
            ("PATCH", "", seen | {"rules": {"preset": random.choice(list(PRESETS))}}),
            ("PATCH", "", seen | {"target": random.randint(20, 300)}),
            ("PATCH", "", seen | {"dealer": player, "note": note}),
            ("POST", "/stop", {"result": random.choice(["leader", "no_result", "later"])}),
            ("POST", "/play-on", {"to": random.choice([None, 10])}),
            ("POST", "/rematch", None),
        ]
    )


def play(api, random, note):
    bring(api, CLEAN, winner=random.choice(["highest", "lowest"]))
    for _ in range(5):
        names = random.sample(NAMES, random.randint(2, 4))
        game = api.start(
            *names,
            rules=some_rules(random) | {"preset": random.choice(list(PRESETS))},
            starts={names[0]: random.choice([0, 15, -15])},
            started_at=f"2026-03-{random.randint(27, 30)}" + random.choice(["", "T01:30:00"]),
            timezone=random.choice(ZONES),
            **random.choice([{"target": 120}, {"target_per_player": 40}, {"hand_limit": 3}]),
        )
        for _ in range(random.randint(0, 16)):
            method, path, body = some_request(random, game, note)
            response = api.send(method, f"/games/{game['id']}{path}", body)
            before, game = game, api.game(game)
            if response.status_code >= 300:
                assert_listed_refusal(response)
                assert game == before
        if random.random() < 0.15:
            api.ok("DELETE", f"/games/{game['id']}?revision={game['revision']}")
    api.ok("PATCH", "/players/Zoë", {"retired": True})
    api.ok("PATCH", "/players/Ada", {"name": "Ada L"})


def statistics(api, games):
    players = {player["id"] for game in games for player in game["players"]}
    paths = [
        *("/players", "/records", "/nights", "/bin"),
        *(f"/players/{player}" for player in players),
        *(f"/games/{game['id']}/review" for game in games),
    ]
    return {path: api.ok("GET", path) for path in paths}


def points(games):
    return {
        game["id"]: ([(each["name"], each["total"]) for each in game["players"]], game["winners"])
        for game in games
        if game["hands"]
    }


@settings(max_examples=max(2, settings().max_examples // 16))
@given(random=st.randoms(use_true_random=True), note=notes)
def test_export_then_import_gives_the_same_games_and_statistics(new_instance, random, note):
    source, copy, spreadsheet = new_instance(), new_instance(), new_instance()
    play(source, random, note)
    archive, csv, games = export(source), export(source, "csv"), all_games(source)

    added, *_ = counts(bring(copy, archive))

    assert all_games(copy) == games
    assert statistics(copy, games) == statistics(source, games)
    assert export(copy) == archive
    assert counts(bring(copy, archive)) == (0, added, 0)
    assert counts(bring(source, csv)) == (0, len(games), 0)
    bring(spreadsheet, csv)
    assert points(all_games(spreadsheet)) == points(games)
