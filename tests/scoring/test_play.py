from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.scoring import Card, Goal, InvalidRules, check_hand, make_rules, score_sheet
from scorekeeper.scoring.errors import IllegalMove
from scorekeeper.scoring.play import example
from scorekeeper.scoring.play.moves import MAX_SHUFFLES, Play, all_cards, can_play, what_follows
from scorekeeper.scoring.play.simulation import simulate_game, simulate_hand, take_turn
from tests.scoring.tables import cards, seeded, table_of


def laid_out(mine, theirs, pile, **changes):
    """Seat 0 is to play, on the first card of `pile`."""
    return Play(make_rules(changes), {0: cards(mine), 1: cards(theirs)}, cards(pile), 1, Random(0))


def everything_in(play):
    return Counter(play.pile + play.discards + [c for held in play.held.values() for c in held])


def refusal_of(move, *arguments):
    with pytest.raises(IllegalMove) as refusal:
        move(*arguments)
    return refusal.value


def test_the_worked_example_is_legal_move_by_move_and_ends_at_75():
    play = example.start()
    assert everything_in(play) == Counter(all_cards(make_rules()))
    for move, step in zip(example.MOVES, example.replay().steps, strict=True):
        assert (play.turn, play.top, step.move) == (move.seat, step.onto, move)
        assert tuple(play.draw() for _ in move.drawn) == move.drawn
        play.play(move.card, move.named)
        assert list(step.held[move.seat]) == play.held[move.seat]
    hand = play.result()
    assert hand == example.replay().hand
    assert hand.left == {1: cards("AS 4D JS JD"), 2: cards("8S")}
    assert (score_sheet(example.TABLE, [hand]).totals, example.TABLE.goal.target) == (
        (75, 0, 0),
        300,
    )


@pytest.mark.parametrize(
    ("card", "top", "named", "allowed"),
    [
        ("KC", "9C", None, True),
        ("9H", "9C", None, True),
        ("8D", "9C", None, True),
        ("Joker", "9C", None, True),
        ("KH", "9C", None, False),
        ("KH", "9C", "H", False),
        ("KH", "8C", "H", True),
        ("KC", "8C", "H", False),
        ("8D", "8C", "H", True),
        ("KH", "Joker", "H", True),
    ],
)
def test_a_card_follows_suit_or_rank_or_is_wild(card, top, named, allowed):
    assert can_play(*cards(f"{card} {top}"), named) is allowed


def test_what_may_be_played_is_put_in_words():
    assert what_follows(Card("A", "C")) == "a club, an ace or an eight"
    assert what_follows(Card("8", "C"), "H") == "a heart or an eight"
    assert refusal_of(what_follows, Card("Joker")).code == "suit_needed"


def test_an_illegal_move_is_refused_with_its_reason_and_changes_nothing():
    play = example.start()
    assert "Play a club, a nine or an eight" in str(refusal_of(play.play, Card("4", "S")))
    assert refusal_of(play.play, Card("6", "C")).code == "not_held"
    assert refusal_of(play.play, Card("8", "D")).code == "suit_needed"
    assert refusal_of(play.play, Card("8", "D"), "red").code == "suit_needed"
    assert refusal_of(play.play, Card("K", "C"), "H").code == "not_wild"
    assert refusal_of(play.draw).code == refusal_of(play.pass_turn).code == "must_play"
    assert refusal_of(play.result).code == "hand_not_over"
    fresh = example.start()
    assert (play.turn, play.held, play.pile) == (fresh.turn, fresh.held, fresh.pile)


def test_a_last_eight_needs_no_suit_and_ends_the_hand():
    play = laid_out("8D", "2S", "9C")
    play.play(Card("8", "D"))
    assert play.result().out == 0
    assert refusal_of(play.draw).code == "hand_over"


def test_a_stuck_player_draws_the_pile_dry_before_passing():
    play = laid_out("2H", "3H", "9C 4H")
    assert refusal_of(play.pass_turn).code == "must_draw"
    play.draw()
    assert refusal_of(play.draw).code == "nothing_to_draw"
    play.pass_turn()
    play.pass_turn()
    assert (play.result().kind, play.result().left[0]) == ("blocked", cards("2H 4H"))


def test_a_card_played_starts_the_count_of_passes_again():
    play = laid_out("2H", "3C 4C", "9C", empty_pile="pass")
    for _ in range(3):
        take_turn(play, Random(0))
    assert (play.over, play.turn, play.top) == (False, 1, Card("4", "C"))


def test_the_discards_under_the_top_card_are_shuffled_where_agreed():
    play = laid_out("2C 3C", "4H", "9C")
    play.play(Card("2", "C"))
    assert (play.draw(), play.discards) == (Card("9", "C"), [Card("2", "C")])


def test_play_that_could_go_round_for_ever_runs_out_of_shuffles():
    play = laid_out("2C KH", "KD", "9C")
    for _ in range(MAX_SHUFFLES + 3):
        take_turn(play, Random(0))
    assert play.result().kind == "blocked"


def test_a_turned_up_eight_is_buried_unless_there_is_nothing_else():
    play = laid_out("2H", "3H", "8C Joker 9D 4S")
    assert (play.top, play.pile[::-1]) == (Card("9", "D"), list(cards("4S 8C Joker")))
    assert laid_out("2H 2C", "3H", "8C").legal_cards() == [Card("2", "C")]
    assert laid_out("2H 2S", "3H", "Joker").legal_cards() == [Card("2", "S")]


@pytest.mark.parametrize(
    ("mine", "theirs", "played", "named"),
    [
        ("3C KC 9H", "2S 3S", "KC", None),
        ("8D 3C 4H", "2S 3S", "3C", None),
        ("8D 3C 4H 5H", "2S", "8D", "H"),
        ("8D 8H 4S", "2S 3S", "8D", "S"),
    ],
)
def test_the_simple_player_follows_the_lessons(mine, theirs, played, named):
    play = laid_out(mine, theirs, "9C")
    take_turn(play, Random(0))
    assert (str(play.top), play.named) == (played, named)


def test_only_crazy_eights_is_played_and_only_by_a_seated_dealer():
    with pytest.raises(InvalidRules, match="Uno can be scored"):
        simulate_hand(make_rules({"preset": "uno"}), (0, 1), 0, Random(0))
    with pytest.raises(InvalidRules, match="dealer"):
        simulate_hand(make_rules(), (0, 1), 2, Random(0))


@seeded
@given(
    players=st.integers(2, 12),
    seed=st.integers(),
    changes=st.fixed_dictionaries(
        {
            "empty_pile": st.sampled_from(["shuffle", "pass"]),
            "decks": st.sampled_from([None, 3]),
            "jokers": st.booleans(),
            "cards_each": st.none() | st.integers(1, 12),
        }
    ),
)
def test_a_simulated_hand_ends_and_keeps_every_card(players, seed, changes):
    table, random = table_of(players, **changes), Random(seed)
    play = Play.deal(table.rules, table.seating, 0, random)
    assert {len(held) for held in play.held.values()} == {table.rules.cards_dealt(players)}
    deck = Counter(all_cards(table.rules))
    assert deck.total() == table.rules.decks * (54 if changes["jokers"] else 52)
    for _ in range(10_000):
        take_turn(play, random)
        assert everything_in(play) == deck
        if play.over:
            break
    check_hand(play.result(), table)


@pytest.mark.parametrize(
    "table",
    [
        table_of(),
        table_of(5, scoring="penalty", next_dealer="winner"),
        table_of(goal={"hand_limit": 3}),
    ],
)
def test_a_simulated_game_stops_at_its_finish_and_follows_its_seed(table):
    hands = simulate_game(table, Random(1))
    sheet = score_sheet(table, hands)
    assert (sheet.state, sheet.rows[-1].counted) == ("won", True)
    assert hands == simulate_game(table, Random(1)) != simulate_game(table, Random(2))


def test_sitting_out_and_a_corrected_dealer_last_one_simulated_hand():
    table = replace(table_of(goal={"hand_limit": 2}), sitting_out=(0,), next_dealer=1)
    hands = simulate_game(table, Random(1))
    assert [(hand.seats, hand.dealer) for hand in hands] == [((1, 2), 1), ((0, 1, 2), None)]


def test_a_simulated_game_with_no_goal_stops_at_the_most_hands():
    assert len(simulate_game(replace(table_of(2, cards_each=1), goal=Goal()), Random(1))) == 1000
