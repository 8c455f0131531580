import json
import re
from html import unescape

import pytest
from flask import render_template_string

from scorekeeper.games.service import viewing
from scorekeeper.scoring.play import example
from tests.support.clients import text_of


@pytest.fixture
def rules_of(api, member):
    def read(*players, **options):
        return text_of(member.get(api.start(*players, **options)["url"] + "/rules"))

    return read


def face_up(page):
    return {
        card
        for classes, card in re.findall(r'class="([^"]*)" data-card="(\w+)"', page.text)
        if "down" not in classes
    }


def test_the_standard_rules_cover_deal_turn_eights_empty_pile_and_scoring(member):
    text = text_of(member.get("/rules"))
    for rule in (
        "7 cards each for 2 players, or 5 each for 3 or more players",
        "by suit or by rank",
        "An eight needs no match",
        "shuffle the others into a new draw pile",
        "the player on 12 scores 18 + 35 = 53",
        "100 for each player, so 300 for three",
        "You score 25 + 50 = 75 , on your way to 300",
        "Bo was caught with one, worth 50 points",
    ):
        assert rule in text
    assert "house rule" not in text


def test_the_example_shows_every_move_and_why_it_is_legal(member):
    moves = re.search(r'(?s)<ol class="moves">.*?</ol>', member.get("/rules").text)[0]
    said = re.findall(r"<p><b>(.*?)</b> (.*?)\.</p>", moves)
    assert len(said) == len(example.MOVES)
    assert said[:2] == [("You play", "the same suit"), ("Ada plays", "the same rank")]
    assert said[9:11] == [("You play", "an eight, naming clubs"), ("Ada plays", "the named suit")]
    assert moves.count("is stuck, and draws") == 1


def test_a_games_page_states_what_its_table_agreed(rules_of):
    rules = {"decks": 2, "jokers": True, "cards_each": 6, "empty_pile": "pass", "double": True}
    text = rules_of(rules=rules | {"next_dealer": "winner"}, hand_limit=7, starts={"Bo": 40})
    for term in (
        "After 7 hands",
        "6 cards each, from 2 decks with jokers",
        "Eights and jokers 50",
        "The winner of the last hand",
        "Started on Bo 40",
        "108 cards",
        "Play on without it",
        "A joker works just like an eight",
        "counts twice",
    ):
        assert term in text
    assert "shuffle the others" not in text


def test_the_deal_follows_the_number_at_the_table(rules_of):
    assert "Deal 7 cards each." in rules_of("Ada", "Bo")
    assert "Deal 5 cards each." in rules_of("Ada", "Bo", "Cy")


def test_the_example_is_scored_by_the_tables_rules(rules_of):
    assert "You score 25 + 25 = 50" in rules_of(rules={"values": {"8": 25}})
    penalty = rules_of(rules={"scoring": "penalty"})
    assert re.search(r"You nothing 0 0 Ada A 4 J J 25 25 Bo 8 50 50", penalty)
    assert "The lowest total wins" in penalty
    assert "scores the gap" not in penalty


@pytest.mark.parametrize(
    ("preset", "facts"),
    [
        ("uno", ["108 cards", "Deal 7 cards each", "Wild Wild Draw Four 50", "500"]),
        ("mau-mau", ["32 cards", "Deal 5 cards each", "J 20", "going out on a jack", "lowest"]),
        ("rummy", ["52 cards, for 2 to 6 players", "J Q K 10", "going out in one turn"]),
    ],
)
def test_a_related_game_gets_its_own_facts_and_no_rules_of_play(member, rules_of, preset, facts):
    for text in rules_of(rules={"preset": preset}), text_of(member.get(f"/rules?preset={preset}")):
        for fact in facts:
            assert fact in text
        assert not re.search("an eight|Your turn|Can I play|draw pile|Empty pile", text, re.I)


def test_a_deal_with_three_steps_is_spelt_out(member):
    text = text_of(member.get("/rules?preset=rummy"))
    assert "10 cards each for 2 players, 7 each for 3 or 4 players, or 6 each for 5 or 6" in text


def test_without_a_game_the_page_follows_the_usual_rules(api, member):
    usual = {"rules": {"values": {"8": 20}}, "goal": {"target": 150}}
    api.ok("PATCH", "/usual", usual | {"targets": {"crazy-eights": {"2": 120}}})
    text = text_of(member.get("/rules"))
    for fact in ("your usual house rules", "25 + 20 = 45", "reaches 150", "120 for 2 players"):
        assert fact in text


def test_the_checker_answers_without_scripts(member):
    page = member.submit(member.get("/rules"), "Check", {"rank": "Q", "suit": "H"})
    assert "On the queen of hearts, play a heart, a queen or an eight." in text_of(page)
    hearts = {f"{rank}H" for rank in ["A", *range(2, 11), "J", "K"]}
    assert face_up(page) == hearts | {"QS", "QD", "QC", "8S", "8D", "8C"}


def test_on_an_eight_the_checker_follows_the_named_suit(api, member):
    path = api.start(rules={"jokers": True})["url"] + "/rules"
    page = member.submit(member.get(path), "Check", {"rank": "8", "suit": "S"})
    assert "On an eight that named spades, play a spade, an eight or a joker." in text_of(page)
    assert {card for card in face_up(page) if card[-1] != "S"} == {"8H", "8D", "8C"}


def test_the_answers_for_the_script_are_the_apis(api, member):
    answers = json.loads(unescape(re.search("data-answers='(.*?)'", member.get("/rules").text)[1]))
    assert len(answers) == 52
    for top, answer in answers.items():
        asked = {"top": "8", "named": top[1]} if top[0] == "8" else {"top": top}
        ruling = api.ok("POST", "/legal-cards", asked)
        assert answer["legal"] == [card for card in ruling["legal"] if card != ruling["top"]]


@pytest.mark.parametrize("query", ["rank=Joker", "suit=X", "rank=9C&suit=", "rank=<b>"])
def test_a_card_that_is_not_in_the_deck_gets_a_message_and_no_answer(member, query):
    page = member.get(f"/rules?{query}")
    assert page.status_code == 422
    assert "That card is not in this deck" in page.text
    assert face_up(page) == set()


def test_what_was_agreed_can_be_imported_alone_and_keeps_names_as_text(app, api, group):
    started = api.start("<i>Al</i>", "Bo", starts={"<i>Al</i>": 10})
    with app.test_request_context():
        source = "{% from 'learn/agreed.html' import agreed %}{{ agreed(game) }}"
        html = render_template_string(source, game=viewing.get_game(group.pk, started["id"]))
    assert "&lt;i&gt;Al&lt;/i&gt;" in html
    assert "200 (100 per player)" in html


@pytest.mark.parametrize(
    ("preset", "title", "words"),
    [
        ("crazy-eights", "Named suit", ["spades", "hearts", "diamonds", "clubs"]),
        ("mau-mau", "The jack’s wish", ["spades", "hearts", "diamonds", "clubs"]),
        ("uno", "Named colour", ["red", "yellow", "green", "blue"]),
    ],
)
def test_the_named_suit_follows_the_preset(api, member, preset, title, words):
    page = member.get(api.start(rules={"preset": preset})["url"] + "/suit")
    assert re.findall(f'aria-label="{title}: (\\w+)"', page.text) == words


def test_rummy_has_no_named_suit(api, member):
    page = member.get(api.start(rules={"preset": "rummy"})["url"] + "/suit")
    assert page.status_code == 404
    assert "Nobody names a suit in Rummy." in page.text


@pytest.mark.parametrize("path", ["/games/none/rules", "/games/none/suit", "/rules?preset=snap"])
def test_an_unknown_game_is_not_found(member, path):
    assert member.get(path).status_code == 404


def test_a_tables_pages_need_the_key(api, outsider):
    url = api.start()["url"]
    assert [outsider.get(url + page).status_code for page in ("/rules", "/suit")] == [401, 401]
