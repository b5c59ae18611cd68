"""What `count` prints: one show, or one count of the play."""

from collections.abc import Iterator, Sequence

from cribnote.counting import count_hand, count_play
from cribnote.record.findings import Evidence
from cribnote.rules.cards import Card, signs
from cribnote.rules.items import Kind
from cribnote.rules.play import MAX_COUNT
from cribnote.rules.suits import nearest_total, possible_totals, suit_scores
from cribnote.views.diagnostics import count_lines
from cribnote.views.spoken import item_name


def show(hand: Sequence[Card], starter: Card, *, crib: bool, claimed: int | None) -> tuple[list[str], bool]:
    """Return the lines of a show counted aloud, and whether the claim can be right."""
    items = count_hand(hand, starter, crib=crib)
    scores = suit_scores(hand, starter, {*hand, starter}, crib=crib)
    totals = possible_totals(hand, starter, {*hand, starter}, crib=crib)
    open_to = [name for at, name in enumerate(("a flush", "nobs")) if len({each[at] for each in scores}) > 1]
    total = f"The {'crib' if crib else 'hand' if len(hand) == 4 else 'three-card hand'} holds {totals[0]}"
    if totals[1:]:
        total += (
            f", or {' or '.join(map(str, totals[1:]))} if the unwritten suits make {' or '.join(open_to)}"
        )
    lines = [*count_lines(Evidence(tuple(hand), starter, tuple(items))), f"{total}."]
    if claimed is None:
        return lines, True
    due = nearest_total(totals, claimed)
    if claimed == due:
        lines.append(
            f"{claimed} is right." if due == totals[0] else f"{claimed} may be right: give the suits."
        )
    elif claimed < due:
        lines.append(f"{claimed} is an undercount: {due - claimed} missed.")
    else:
        lines.append(f"{claimed} is an overcount: {claimed - due} too many.")
    return lines, claimed == due


def play(pile: Sequence[Card]) -> Iterator[str]:
    """Yield a line for each card: the count, and what it pegs."""
    count_play(pile)
    count = 0
    for laid, card in enumerate(pile, 1):
        count += card.pips
        items = count_play(pile[:laid])
        said = [
            item_name(item)
            + (f" ({signs(item.cards)})" if item.kind is Kind.RUN else "")
            + f" for {item.points}"
            for item in items
        ]
        total = f": {sum(item.points for item in items)} in all" if len(items) > 1 else ""
        yield f"{card.sign:<2}  {count:>2}  {' and '.join(said)}{total}".rstrip()
    if count < MAX_COUNT:
        yield f"If the count ends here, {pile[-1].sign} pegs 1 for the go as well."
