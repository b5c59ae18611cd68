"""Three players, four in partnerships, five-card and lowball."""

import pytest

from tests.records import ANN, HANDS, PLAY, PLAYERS, STARTER, at, blame, clean, faults_in, having, report

# Ann pegs 1 and holds 12, Bob 4 and 4, and Cy 1 and 7. With the three of hearts, the crib is 8.
THREE = "Players: Ann, Bob, Cy"
THREE_HANDS = "Ann: 4D 4S 6H 7S (JS)\nBob: 5D 7H JD KH (2C)\nCy: 3C 5H QD KS (AS)\nStarter: 4H"
THREE_PLAY = "Play: 7S 7H 3C 4D KH | 5H 6H 5D QD 4S | JD KS"
FOUR = "Players: Ann & Cy, Bob & Di"
FIVE_CARD = f"{PLAYERS}\nVariant: five-card"
# Ann pegs nothing and holds 7. Bob pegs 4 and holds 0, and his crib is 8.
FIVE_HANDS = "Ann: 5H 9H KH (2D 9C)\nBob: 4S 6D 7D (3H 3S)\nStarter: TS"
FIVE_PLAY = "Play: KH 4S 5H 6D"


def test_with_three_players_only_a_crib_line_gives_the_crib():
    lines = [THREE, "Deal: Cy", THREE_HANDS, THREE_PLAY]
    assert clean(*lines).score == [13, 8, None]
    assert clean(*lines, "Crib: AS 2C 3H JS").score == [13, 8, 16]
    assert faults_in(*lines, "Crib: AS 3D 3H JS") == [("wrong-discard", 8)]


@pytest.mark.parametrize("players", [THREE, FOUR])
def test_three_or_four_players_are_dealt_five_and_lay_one_away(players):
    assert faults_in(players, "Deal: Cy", "Ann: 2 3 4 5 6 (6)", "Bob: 7 8 9 T J") == []
    assert faults_in(players, "Deal: Cy", "Ann: 2 3 4 5 (6 7)") == [("hand-size", 3)]


def test_the_show_goes_from_the_player_after_the_dealer_round_to_the_crib():
    assert clean(THREE, "Deal: Ann", "Pegged: Ann 1", "Show: 2, 4, 8, 16").score == [25, 2, 4]
    assert clean(THREE, "Score: 119-119-119", "Deal: Bob", "Pegged: Ann 1", "Show: Cy 2").winner == "Cy"


def test_the_deal_passes_to_the_next_of_three():
    assert faults_in(THREE, "Deal: Bob", "Deal: Cy", "Deal: Ann", "Deal: Cy") == [("wrong-dealer", 5)]


def test_each_go_is_the_next_seats():
    assert clean(THREE, "Deal: Cy", "Play: K Q 9 go 2").score == [0, 2, 0]
    assert clean(THREE, "Deal: Cy", "Play: K Q 9 go go 2").score == [0, 0, 2]


def test_a_seat_that_has_said_go_takes_the_next_go_too():
    assert clean(THREE, "Deal: Cy", "Play: K Q 7 go A 2 go A").score == [0, 2, 0]
    assert clean(THREE, "Deal: Cy", "Play: K Q 7 go A 2 A").score == [0, 2, 0]
    assert clean(THREE, "Deal: Cy", "Play: K Q 7 go A 2 go go A").score == [0, 0, 2]


def test_out_of_turn_among_three_is_of_the_player_whose_card_it_is():
    assert blame(THREE, "Deal: Cy", THREE_HANDS, "Play: 7S 3C") == ("out-of-turn", "Cy")


@pytest.mark.parametrize(("score", "skunk"), [("119-91-10", 0), ("119-10-90", 1), ("119-60-60", 2)])
def test_with_three_players_the_runner_up_decides_a_skunk(score, skunk):
    assert clean(THREE, f"Score: {score}", "Deal: Ann", "Starter: J").skunk == skunk


def test_a_result_for_three_has_the_winners_score_first():
    verdict = clean(THREE, "Result: Bob wins 121-80-70")
    assert (verdict.score, verdict.skunk) == ([80, 121, 70], 1)


def test_only_a_side_that_pegged_out_can_be_the_winner():
    lines = [THREE, "Score: 118-118-50", "Deal: Ann", "Pegged: Ann 3, Bob 4, Cy 1"]
    assert clean(*lines, "Winner: Bob").winner == "Bob"
    assert faults_in(*lines, "Winner: Cy") == [("wrong-winner", 5)]


@pytest.mark.parametrize("winner", ["Ann", "Cy", "Ann & Cy"])
def test_partners_share_a_score_and_a_win(winner):
    verdict = clean(FOUR, "Score: 117-100", "Deal: Di", "Pegged: Ann 2, Cy 2", f"Winner: {winner}")
    assert (verdict.score, verdict.winner) == ([121, 100], "Ann & Cy")


def test_a_miscount_is_the_players_and_a_mismatch_the_sides():
    lines = [FOUR, "Deal: Bob", "Cy: 5H 5D JS KC", STARTER, "Pegged: Di 1"]
    assert blame(*lines, "Show: Cy 12") == ("undercount", "Cy")
    assert blame(*lines, "Show: 14, 0, 0, 0, 0", "Score: 15-1") == ("score-mismatch", "Ann & Cy")


def test_in_five_card_the_first_pone_starts_on_three():
    assert clean(FIVE_CARD, "Deal: Bob", FIVE_HANDS, FIVE_PLAY).score == [10, 12]
    assert clean(FIVE_CARD, "Deal: Ann").score == [0, 3]


def test_only_the_first_pone_has_the_three():
    by_role = FIVE_HANDS.replace("Ann", "Pone").replace("Bob", "Dealer")
    assert clean("Variant: five-card", by_role, FIVE_PLAY, "Deal", by_role, FIVE_PLAY).score == [22, 19]


def test_a_misdeal_does_not_give_the_three_twice():
    assert clean(FIVE_CARD, "Deal: Bob", "Misdeal: x", "Deal", FIVE_HANDS, FIVE_PLAY).score == [10, 12]


def test_a_starting_score_replaces_the_three():
    assert clean(FIVE_CARD, "Score: 0-0", "Deal: Bob", FIVE_HANDS, FIVE_PLAY).score == [7, 12]


def test_five_card_is_played_to_61_unless_a_target_is_given():
    lines = ["Score: 0-57", "Deal: Bob", FIVE_HANDS, FIVE_PLAY]
    verdict = clean(FIVE_CARD, *lines)
    assert (verdict.score, verdict.skunk) == ([0, 61], 1)
    assert clean(FIVE_CARD, "Target: 121", *lines).score == [7, 69]


def test_in_five_card_three_are_kept_and_two_laid_away():
    assert faults_in(FIVE_CARD, "Deal: Bob", "Ann: 5H 9H KH 2D 9C (2D 9C)", "Bob: 2 3 4 5 6") == []
    assert faults_in(FIVE_CARD, "Deal: Bob", ANN) == [("hand-size", 4)]


@pytest.mark.parametrize("more", ["| 9H", "9H", "9H (9)", "go | 9H 7D"])
def test_the_five_card_play_ends_with_its_first_count(more):
    assert faults_in(FIVE_CARD, "Deal: Bob", FIVE_HANDS, f"{FIVE_PLAY} {more}") == [("play-length", 7)]


def test_a_bar_may_close_the_five_card_play():
    assert clean(FIVE_CARD, "Deal: Bob", FIVE_HANDS, FIVE_PLAY + " |").score == [10, 12]


def test_the_one_count_must_be_played_out():
    assert faults_in(FIVE_CARD, "Deal: Bob", FIVE_HANDS, "Play: KH 4S 5H", "Show: Ann 7") == [
        ("play-length", 7)
    ]


def test_five_card_hands_that_the_play_does_not_reveal_are_unchecked():
    verdict = clean(FIVE_CARD, "Deal: Bob", "Starter: T", "Play: K 4 5 6 (25-4)", "Show: 7, 0, 8")
    assert verdict.score == [10, 12]
    assert [each.line for each in having(verdict, "unchecked")].count(6) == 3


def test_in_lowball_the_side_that_reaches_the_target_loses_and_nobody_is_skunked():
    lines = ["Variant: lowball", at(10, 119), "Starter: J"]
    verdict = clean(*lines, "Winner: Ann")
    assert (verdict.score, verdict.winner, verdict.skunk, verdict.game_points) == ([10, 121], "Ann", 0, 1)
    assert faults_in(*lines, "Winner: Bob") == [("wrong-winner", 6)]


def test_a_lowball_result_has_the_winners_lower_score_first():
    assert faults_in("Variant: lowball", at(10, 119), "Starter: J", "Result: Ann wins 10-121") == []
    assert clean("Variant: lowball", PLAYERS, "Result: Bob wins 98-121").score == [121, 98]


def test_in_lowball_a_winner_who_stands_is_not_at_the_target():
    verdict = clean("Variant: lowball", at(118, 118), "Pegged: Ann 3, Bob 4", "Winner: Bob")
    assert (verdict.winner, verdict.score) == ("Bob", [121, None])


def test_in_lowball_an_undercount_can_change_the_result():
    verdict = report("Variant: lowball", at(106, 110), HANDS, PLAY, "Show: Ann 12")
    assert (verdict.winner, len(having(verdict, "result-changed"))) == ("Ann", 1)


def test_variants_combine():
    verdict = clean(PLAYERS, "Variant: five-card, lowball", "Score: 0-57", "Deal: Bob", FIVE_HANDS, FIVE_PLAY)
    assert (verdict.score, verdict.winner) == ([0, 61], "Ann")


@pytest.mark.parametrize("last", ["T (25-1)", "T go", "T (25-1) |"])
def test_a_go_that_is_claimed_ends_the_five_card_play_and_the_show_follows(last):
    lines = [FIVE_CARD, "Deal: Bob", "Ann: 5 T K", "Starter: K"]
    assert clean(*lines, f"Play: 5 J (15-2) {last}").score == [12, None]
