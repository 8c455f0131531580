"""Several clients, and several processes, at one game."""

import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from scorekeeper.db.engine import db
from tests.support.clients import Member, totals
from tests.support.routes import token_of

CLIENTS = 8


def at_once(work):
    ready = Barrier(CLIENTS)

    def run(client):
        ready.wait()
        return work(client)

    with ThreadPoolExecutor(CLIENTS) as pool:
        return list(pool.map(run, range(CLIENTS)))


def post(server, game, points, **options):
    body = {"out": "Ada", "left": {"Bo": points}, **options}
    return server.api.send("POST", f"/games/{game['id']}/hands", body).status_code


def test_eight_clients_posting_the_same_hand_number_leave_exactly_one_hand(server):
    game = server.api.start("Ada", "Bo")
    for number in range(1, 6):
        answers = at_once(lambda client, number=number: post(server, game, client, number=number))
        assert sorted(answers) == [201] + [409] * (CLIENTS - 1)
        hands = server.api.game(game)["hands"]
        assert len(hands) == number
        assert hands[-1]["points"] == [answers.index(201), 0]


def test_two_processes_racing_on_one_game_lose_and_double_nothing(serve, size):
    servers = [serve(), serve()]
    game = servers[0].api.start("Ada", "Bo", target=100_000)
    hands = size(12, 50)

    def race(client):
        # Each hand is sent by two clients, one to each process, under one key.
        mine = range(client // 2 * hands, (client // 2 + 1) * hands)
        return [post(servers[client % 2], game, points, key=f"hand {points}") for points in mine]

    answers = [status for sent in at_once(race) for status in sent]
    every = range(CLIENTS // 2 * hands)
    assert sorted(answers) == [200] * len(every) + [201] * len(every)
    for server in servers:
        stored = server.api.game(game)
        assert sorted(hand["points"][0] for hand in stored["hands"]) == list(every)
        assert (totals(stored), stored["revision"]) == ([sum(every), 0], len(every) + 1)
    numbered = at_once(lambda client: post(servers[client % 2], game, 1, number=len(every) + 1))
    assert sorted(numbered) == [201] + [409] * (CLIENTS - 1)


@pytest.mark.postgres_only
def test_processes_that_share_only_the_database_honour_each_others_pages(make_app, group, tmp_path):
    member = Member(make_app(INSTANCE=str(tmp_path / "one")).test_client(), group.key)
    token = {"X-CSRF-Token": token_of(member)}
    member.client.application = make_app(INSTANCE=str(tmp_path / "two"))
    sent = member.client.post("/api/v1/games", json={"players": ["Ada", "Bo"]}, headers=token)
    assert sent.status_code == 201


@pytest.mark.postgres_only
@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg"])
def test_each_spelling_of_a_postgresql_url_works(make_app, app_settings, scheme):
    app = make_app(DATABASE_URL=re.sub(r"^\w+", scheme, app_settings["DATABASE_URL"]))
    with app.app_context():
        assert db.engine.name == "postgresql"
    assert app.test_client().get("/healthz").json == {"status": "ok"}
