"""The flushes and nobs that missing suits leave possible."""

from collections.abc import Container, Iterator, Sequence

from cribnote.rules.cards import JACK, SUITS, Card, card
from cribnote.rules.show import flush_points, rank_points


def suit_scores(
    hand: Sequence[Card], starter: Card, seen: Container[Card], *, crib: bool = False
) -> set[tuple[int, int]]:
    """Return each (flush, nobs) that some choice of the missing suits gives.

    `seen` holds every card of the deal whose suit is known: a card with no suit is none of those.
    """
    open_to = [_suits_open(each, seen) for each in hand]
    paired = len({each.rank for each in hand}) < len(hand)
    scores = set()
    for turned in _suits_open(starter, seen):
        beside_starter = [
            suits - {turned} if each.rank == starter.rank else suits
            for each, suits in zip(hand, open_to, strict=True)
        ]
        for nobs, choices in _with_and_without_nobs(hand, beside_starter, turned):
            if paired or len(set().union(*choices)) > 1:
                scores.add((0, nobs))
            if not paired:
                for suit in set(SUITS).intersection(*choices):
                    scores.add((flush_points(len(hand), with_starter=suit == turned, crib=crib), nobs))
    return scores


def possible_totals(
    hand: Sequence[Card], starter: Card, seen: Container[Card], *, crib: bool = False
) -> list[int]:
    """Return each total that some choice of the missing suits gives, the lowest first."""
    base = rank_points(hand, starter)
    return sorted({base + flush + nobs for flush, nobs in suit_scores(hand, starter, seen, crib=crib)})


def nearest_total(totals: Sequence[int], claimed: int) -> int:
    """Return the total that a claim is held to: the nearest, and the lower of two."""
    return min(totals, key=lambda total: (abs(total - claimed), total))


def _suits_open(one: Card, seen: Container[Card]) -> set[str]:
    return {one.suit} if one.suit else {suit for suit in SUITS if card(one.rank, suit) not in seen}


def _with_and_without_nobs(
    hand: Sequence[Card], choices: list[set[str]], turned: str
) -> Iterator[tuple[int, list[set[str]]]]:
    """Yield each possible score for nobs, with the suits that it leaves open to each card."""
    jacks = [index for index, each in enumerate(hand) if each.rank == JACK]
    without = [suits - {turned} if index in jacks else suits for index, suits in enumerate(choices)]
    if all(without) and len(set().union(*(without[index] for index in jacks))) >= len(jacks):
        yield 0, without
    for jack in jacks:
        if turned in choices[jack]:
            yield 1, [{turned} if index == jack else suits for index, suits in enumerate(without)]
