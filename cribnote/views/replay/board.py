"""The board in characters: streets of sixty holes in fives, a lane a side."""

from collections.abc import Sequence
from typing import Final

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from cribnote.rules.variants import Rules
from cribnote.views.replay.inks import SIDES
from cribnote.views.steps import Pegs
from cribnote.views.terminal import printable

FRONT: Final = "●"
BACK: Final = "○"
HOLE: Final = "·"
GAME_HOLE: Final = "◇"
SKUNK_LINE: Final = "S"
_WOOD: Final = "#c9ab84"


def board(sides: Sequence[str], pegs: Sequence[Pegs], rules: Rules, width: int, rows: int) -> Text:
    """Draw every street if `rows` allows, and otherwise the street that each side has reached."""
    street = 60 if width >= 78 else 30
    margin = len(str(rules.target - 1 - (rules.target - 2) % street - 1)) + 1
    labels = _labels(sides, max(3, min(16, width - street * 6 // 5 - max(margin, 3))))
    streets = max(1, -(-(rules.target - 1) // street))

    def lane(side: int, number: int) -> Text:
        holes = range(number * street + 1, min((number + 1) * street, rules.target - 1) + 1)
        return Text.assemble((labels[side], SIDES[side]), " ", _lane(holes, pegs[side], rules, SIDES[side]))

    if streets * (len(sides) + 1) - 1 > rows:
        reached = [min(max((each.front or 0) - 1, 0) // street, streets - 1) for each in pegs]
        return Text("\n").join(lane(side, number) for side, number in enumerate(reached))
    return Text("\n\n").join(
        Text("\n").join(lane(side, number) for side in range(len(sides))) for number in range(streets)
    )


def _lane(holes: range, pegs: Pegs, rules: Rules, colour: str) -> Text:
    lane = Text(style=_WOOD)
    for hole in holes:
        if hole == pegs.front:
            lane.append(FRONT, f"bold {colour}")
        else:
            lane.append(*((BACK, colour) if hole == pegs.back else (HOLE,)))
        # A loser whose peg has not passed this line is skunked.
        if rules.skunk(hole) > rules.skunk(hole + 1) and hole % 5 == 0:
            lane.append(SKUNK_LINE, "bold")
        elif hole % 5 == 0 or hole == holes[-1]:
            lane.append(" ")
    if holes.stop < rules.target:
        lane.append(str(holes[-1]), "dim")
    elif pegs.front == rules.target:
        lane.append(FRONT, f"bold {colour}")
    else:
        lane.append(GAME_HOLE)
    return lane


def _labels(sides: Sequence[str], room: int) -> list[str]:
    """Return names of one width that tell the lanes apart: whole, cut short, as initials or numbered."""
    names = [printable(side) for side in sides]
    width = min(room, max(map(cell_len, names)))
    initials = ["".join(word[0] for word in name.split()) for name in names]
    cut_well = all(cell_len(name) <= width or " " not in name for name in names)
    for choice in (names, initials) if cut_well else (initials, names):
        labels = [set_cell_size(name, width) for name in choice]
        if len(set(labels)) == len(labels):
            return labels
    return [set_cell_size(str(side + 1), width) for side in range(len(sides))]
