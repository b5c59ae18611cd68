"""Cribbage scored the slow, obvious way, as a check on the referee. It imports nothing from cribnote.

A card is two characters, "5H". In the play a rank alone will do.

    show(["5C", "5D", "5H", "JS"], "5S")     # 29
    show_parts(hand, starter, crib=True)     # {"fifteens": 4, "pairs": 2, "runs": 0, "flush": 0, "nobs": 1}
    peg(["4S", "5H", "6H"], last=True)       # 6: fifteen, a run of three and the go
"""

from itertools import combinations

RANKS = "A23456789TJQK"
SUITS = "CDHS"
PACK = [rank + suit for rank in RANKS for suit in SUITS]


def pips(card):
    return min(RANKS.index(card[0]) + 1, 10)


def total(cards):
    return sum(pips(card) for card in cards)


def is_run(cards):
    ranks = "".join(sorted((card[0] for card in cards), key=RANKS.index))
    return len(cards) >= 3 and ranks in RANKS


def peg(pile, last=False):
    """Return the points for the pile's last card. `last` says that it ends the count."""
    points = 0
    if total(pile) in (15, 31):
        points += 2
    if last and total(pile) != 31:
        points += 1
    for size, worth in ((4, 12), (3, 6), (2, 2)):
        if len(pile) >= size and len({card[0] for card in pile[-size:]}) == 1:
            points += worth
            break
    return points + max((size for size in range(3, len(pile) + 1) if is_run(pile[-size:])), default=0)


def flush(hand, starter, crib=False):
    if len({card[1] for card in [*hand, starter]}) == 1:
        return len(hand) + 1
    if len({card[1] for card in hand}) == 1 and not crib:
        return len(hand)
    return 0


def nobs(hand, starter):
    return 1 if "J" + starter[1] in hand else 0


def show_parts(hand, starter, crib=False):
    """Return a hand's points, by the words that itemise a count."""
    cards = [*hand, starter]
    sets = [chosen for size in range(2, len(cards) + 1) for chosen in combinations(cards, size)]
    runs = [len(chosen) for chosen in sets if is_run(chosen)]
    return {
        "fifteens": sum(2 for chosen in sets if total(chosen) == 15),
        "pairs": sum(2 for one, other in combinations(cards, 2) if one[0] == other[0]),
        "runs": sum(length for length in runs if length == max(runs)),
        "flush": flush(hand, starter, crib),
        "nobs": nobs(hand, starter),
    }


def show(hand, starter, crib=False):
    return sum(show_parts(hand, starter, crib).values())


def heels(starter):
    return 2 if starter[0] == "J" else 0


def skunk(target, runner_up):
    if target >= 121 and runner_up < target - 60:
        return 2
    return 1 if runner_up < target - 30 else 0
