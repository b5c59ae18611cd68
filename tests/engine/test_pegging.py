"""The look-ahead, against slow searches that share none of its code."""

from collections import Counter, defaultdict
from functools import cache
from itertools import combinations_with_replacement, permutations, product
from math import comb, exp, prod
from random import Random

import numpy as np
import pytest

from cribnote import State
from cribnote.engine import branches
from cribnote.engine import sight as sights
from cribnote.engine.card_policy import GREEDY_CARD, ODD_CARD
from cribnote.engine.equity import Standing
from cribnote.engine.opponent import candidates
from cribnote.engine.pegging import rank_cards
from cribnote.engine.ranksets import SETS
from cribnote.engine.tables import packaged
from cribnote.rules.cards import card_named
from tests import naive
from tests.engine.made_up import pegging_eagerly


def cards(text):
    return [card_named(name) for name in text.split()]


def sight_after(mine, play, *, thrown="QC QD", starter="9S", dealer=False, needs=None):
    """Return seat 0's sight. `play` is the cards laid, with a bar at the end of each count."""
    state = State(["Me", "Opp"], "Me" if dealer else "Opp").deal({"Me": f"{mine} {thrown}"})
    state = state.discard("Me", thrown).cut(starter)
    for card in (*cards(play.replace("|", "")), None):
        while state.turn == "Opp" and (card in (None, *cards(mine)) or state.count + card.pips > 31):
            state = state.go()
        state = state.play(card) if card else state
    return sights.sight_in(state.live, 0, needs and Standing(needs))


def ranked(*hands, **deal):
    return rank_cards(packaged(), sight_after(*hands, **deal))


def number_of(name):
    return naive.RANKS.index(name[0]) + 1


def packed(pile):
    return sum(number_of(name) << 4 * depth for depth, name in enumerate(reversed(pile)))


def test_piles_peg_as_the_rules_say():
    chance = Random(1)
    piles = [pile for size in (1, 2, 3, 4) for pile in product(naive.RANKS, repeat=size)]
    piles += [*permutations("A234567"), *permutations("45678")]
    piles += [chance.choices("A2345678", k=chance.randint(5, 8)) for _ in range(8000)]
    piles = [pile for pile in piles if naive.total(pile) <= 31 and max(Counter(pile).values()) <= 4]
    got = branches.pegs(
        np.array([packed(pile) for pile in piles]), np.array([naive.total(pile) for pile in piles])
    )
    assert got.tolist() == [naive.peg(pile) for pile in piles]


def without(hand, name):
    rest = list(hand)
    rest.remove(name)
    return tuple(rest)


def fitting(hand, pile):
    return {name for name in hand if naive.total([*pile, name]) <= 31}


def eager(hand, pile):
    """Return the chances of a made-up player, to whom each point makes a card e times as likely."""
    weights = {name: exp(naive.peg([*pile, name])) for name in fitting(hand, pile)}
    return {name: weight / sum(weights.values()) for name, weight in weights.items()}


@cache
def eager_tables():
    return pegging_eagerly(packaged(), 1)


def as_played(hand, shown, play):
    """Return the chance that the eager player, who still holds `hand`, laid the ranks `shown` as they did."""
    chance, held, pile = 1, (*hand, *(name[0] for name in shown)), ()
    for name in play.split():
        if name in shown:
            chances = eager(held, pile)
            best = [each for each in chances if chances[each] == max(chances.values())]
            greedily, oddly = GREEDY_CARD * (name[0] in best) / len(best), ODD_CARD / len(chances)
            chance *= (1 - GREEDY_CARD - ODD_CARD) * chances[name[0]] + greedily + oddly
            held = without(held, name[0])
        pile = () if name == "|" else (*pile, name[0])
    return chance


def possible_hands(mine, shown, play, dealer, lacks=0):
    """Weigh what the opponent may still hold: the ways to be dealt all four, times keeping and playing so."""
    seen, worlds = Counter(name[0] for name in [*mine.split(), "QC", "QD", "9S"]), {}
    for hand in combinations_with_replacement(naive.RANKS, 4 - len(shown)):
        four = [*hand, *(name[0] for name in shown)]
        ways = prod(comb(4 - seen[rank], held) for rank, held in Counter(four).items())
        if ways and min(map(naive.pips, hand)) > lacks:
            kept = SETS.index(tuple(sorted(map(number_of, four))))
            worlds[hand] = ways * packaged().habit[int(not dealer), kept] * as_played(hand, shown, play)
    return worlds


def after(worlds, mine, pile, name, by_me):
    """Return the weighted net points of laying a card. `worlds` maps the opponent's hands to weights."""
    pile = (*pile, name)
    told = defaultdict(dict)  # the worlds, by what I learn next
    for theirs, weight in worlds.items():
        me, them = bool(fitting(mine, pile)), bool(fitting(theirs, pile))
        if me or them:
            told[False, not them if by_me else me][theirs] = weight
        else:
            told[True, bool(mine) and not (by_me and theirs)][theirs] = weight
    value = 0
    for (last, my_turn), some in told.items():
        value += sum(some.values()) * naive.peg(pile, last) * (1 if by_me else -1)
        value += search(some, mine, () if last else pile, my_turn)
    return value


def search(worlds, mine, pile, my_turn):
    if my_turn:
        return max(after(worlds, without(mine, name), pile, name, True) for name in fitting(mine, pile))
    replies = defaultdict(dict)
    for theirs, weight in worlds.items():
        if theirs:
            for name, chance in eager(theirs, pile).items():
                replies[name][without(theirs, name)] = weight * chance
    return sum(after(some, mine, pile, name, False) for name, some in replies.items())


@pytest.mark.parametrize(
    ("mine", "theirs", "play", "dealer", "lacks"),
    [
        ("2C 3D 4H KS", "AS 5C 6C 7C", "5C KS 6C", True, 0),
        ("4C 5D 6H 7S", "3C 8D 9C TC", "4C 3C 5D 8D", False, 0),
        ("AC 2D 3H KS", "TC JC 8C 9C", "TC KS 8C", True, 0),
        ("AC 2D 4H KS", "TC JC 8C 9C", "KS TC 4H", False, 7),
        ("6C 7D 8H KS", "TC JC 8C 9C", "TC KS 8C |", True, 3),
    ],
)
def test_each_card_is_worth_what_a_plain_search_finds(mine, theirs, play, dealer, lacks):
    sight = sight_after(mine, play, dealer=dealer)
    shown = [name for name in play.split() if name in theirs.split()]
    worlds = possible_hands(mine, shown, play, dealer, lacks)
    held = tuple(name[0] for name in mine.split() if name not in play.split())
    pile = tuple(name[0] for name in play.rpartition("|")[2].split())
    expected = {
        name: after(worlds, without(held, name), pile, name, True) / sum(worlds.values())
        for name in fitting(held, pile)
    }
    assert {each.card[0]: each.total for each in rank_cards(eager_tables(), sight)} == pytest.approx(
        expected,
        abs=0.01,  # the look-ahead deals the opponent's chances out in grains
    )


@pytest.mark.parametrize(("play", "shown"), [("8C", "8C"), ("8C KS 8D", "8C 8D"), ("4C 2C 9D", "4C 9D")])
def test_a_card_that_was_laid_makes_its_pair_no_likelier_than_the_deal_does(play, shown):
    mine = "2C 3D 8H KS"
    worlds = possible_hands(mine, shown.split(), play, dealer=True)
    theirs = candidates(eager_tables(), sight_after(mine, play, dealer=True))
    assert dict(zip((SETS[hand] for hand in theirs.held), theirs.chances, strict=True)) == pytest.approx(
        {tuple(map(number_of, hand)): weight / sum(worlds.values()) for hand, weight in worlds.items()},
        rel=1e-4,
    )


def test_a_go_rules_out_the_cards_that_would_have_fitted():
    sight = sight_after("AC 9D 4H KS", "KS TC 4H AC | JC")
    assert {SETS[hand][0] for hand in candidates(packaged(), sight).held} == set(range(8, 14))


def test_a_rank_whose_four_cards_are_seen_is_not_held():
    sight = sight_after("QH 2D 4H KS", "QS", dealer=True)
    assert not any(12 in SETS[hand] for hand in candidates(packaged(), sight).held)


def chance_to_hold(sight, *ranks):
    theirs = candidates(packaged(), sight)
    return sum(
        chance for hand, chance in zip(theirs.held, theirs.chances, strict=True) if {*ranks} & {*SETS[hand]}
    )


# At the finish a strong dealer has more cause to pass one up, so that choice tells less.
@pytest.mark.parametrize(("needs", "times"), [(None, 3), ((60, 60), 3), ((9, 4), 2)])
def test_one_who_did_not_take_a_fifteen_probably_could_not(needs, times):
    passed, no_chance = (sight_after("KS 2D AH 3S", f"{lead} 7C", needs=needs) for lead in ("KS", "AH"))
    assert 0 < chance_to_hold(passed, 5) < chance_to_hold(no_chance, 5) / times


def test_one_who_did_not_pair_a_four_probably_could_not():
    passed, no_chance = (sight_after("4S 2D AH KS", f"{lead} 9C") for lead in ("4S", "2D"))
    assert 0 < chance_to_hold(passed, 4) < chance_to_hold(no_chance, 4) / 2


def test_a_dealer_who_must_peg_out_keeps_low_cards():
    early, late = (sight_after("7S 8D 8H 9C", "", needs=needs) for needs in ((60, 60), (3, 3)))
    assert chance_to_hold(late, 1, 2, 3) > chance_to_hold(early, 1, 2, 3) + 0.1


def test_the_opponents_keep_is_read_at_the_score_that_the_deal_began_with():
    state = State(["Me", "Opp"], "Opp", score=(110, 112)).deal({"Me": "7S 7D 2H KS QC QD"})
    state = state.discard("Me", "QC QD").cut("JS").play("7S").play("8C")
    sight = sights.sight_in(state.live, 0, Standing.of(state.score, 0, state.live.rules))
    assert (sight.standing.needs, sight.needs_at_lead, sight.needs_at_discard) == ((11, 5), (11, 7), (11, 9))


def test_a_five_is_the_worst_lead():
    assert ranked("4C 5D 9H KS", "")[-1].card == "5D"


def test_a_pair_royal_is_taken():
    assert ranked("7C 7D 2H KS", "7C 7S")[0].card == "7D"


def test_pegging_out_is_a_certain_win():
    best = ranked("5C 9D 2H 3S", "KC", dealer=True, needs=(2, 1))[0]
    assert (best.card, best.outlook.chances.win) == ("5C", 1)


def test_a_pone_whose_hand_is_enough_plays_only_to_stop_the_dealer_pegging_out():
    # The hand holds 12 and counts first, so the game is won unless the dealer pegs 26.
    assert [each.outlook.chances.win for each in ranked("7C 7D 8H 8S", "", needs=(12, 26))] == pytest.approx(
        [1, 1], abs=1e-3
    )


def test_a_dealer_with_a_big_hand_loses_to_a_pone_who_counts_first():
    # The pone has shown 7 8, so holds at least the two that it needs.
    options = ranked("5C 5D JH KS", "7S KS 8C 5C | 9C", starter="5S", dealer=True, needs=(20, 2))
    assert [each.outlook.chances.win for each in options] == [0, 0]


def test_with_no_score_there_is_no_equity():
    assert {each.outlook for each in ranked("4C 5D 9H KS", "")} == {None}


@pytest.mark.parametrize("needs", [(121, 121), (70, 40), (12, 20)])
def test_an_unknown_starter_is_worth_the_mean_of_those_that_may_be_turned(needs):
    # With one card left and the opponent's four on the table, no later choice can turn on the starter.
    mine, play = "KC QD 9H 8S", "TC KC 9C | QD TD 9H | 7C"
    unseen = [name for name in naive.PACK if name not in f"{mine} {play} 2C 3D"]
    (unknown,), *known = (
        ranked(mine, play, thrown="2C 3D", starter=starter, dealer=True, needs=needs)
        for starter in ["?", *unseen]
    )
    assert unknown.outlook.equity == pytest.approx(
        np.mean([each[0].outlook.equity for each in known]), abs=0.01
    )
