"""The lines that say where the board stands: `Score:` and `Winner:`."""

from cribnote.record.deal import Score, Tally
from cribnote.record.findings import Code, Finding
from cribnote.record.game import Winner
from cribnote.record.source import Place
from cribnote.referee.events import EventKind
from cribnote.referee.journal import Journal


def by_side(score: Score, journal: Journal) -> tuple[dict[int, Tally], Finding | None]:
    """Return what a `Score:` line gives each side, or why it cannot be shared out."""
    tallies, sides = score.tallies, journal.sides
    if tallies and tallies[0].who is None:
        if len(tallies) == sides:
            return dict(enumerate(tallies)), None
        message = f"this game has {sides} sides, and this line gives {len(tallies)} scores"
        return {}, Finding(
            Code.SYNTAX, score.place, message, "write one for each, in the order of the players"
        )
    written: dict[int, Tally] = {}
    for tally in tallies:
        seat = None if tally.who is None else journal.seat(tally.who)
        if seat is not None and written.setdefault(seat % sides, tally).points != tally.points:
            message = f"this line gives {journal.side_names[seat % sides]} two scores"
            return {}, Finding(Code.MISPLACED_LINE, tally.place, message, "write one for each side")
    return written, None


def start_from(score: Score, journal: Journal) -> set[int]:
    """Set up the board from a starting `Score:`, and return the sides that it places."""
    board = journal.board
    written, fault = by_side(score, journal)
    for side, tally in written.items():
        board.place(side, tally.points)
        if tally.points >= board.target:
            message = f"{journal.side_names[side]} cannot start at or past the target of {board.target}"
            advice = "for a finished game write its result, as in Result: Ann wins 121-98"
            fault = Finding(Code.BAD_TAG, tally.place, message, advice)
            board.place(side, 0)
    if fault:
        journal.find(Code.BAD_TAG, fault.place, fault.message, fault.help)
    if fault or (score.tallies and not written):
        board.lose(board.sides)
    return set(written)


def check_score(score: Score, written: dict[int, Tally], journal: Journal) -> None:
    """Hold a deal's `Score:` line to the board, which is then what the line says."""
    board = journal.board
    there = [side for side, tally in written.items() if tally.points >= board.target]
    if board.on_slack and board.out in there:
        out_on_slack(score.place, journal)
        board.on_slack = False
    for side, tally in written.items():
        if tally.points != board.score[side] or side in board.unknown:
            _compare(side, tally.points, tally.place, journal, ends=bool(there))
    for side, tally in written.items():
        if not board.over or (side != board.out and side not in there):
            board.place(side, tally.points)
    board.settle_right_count()
    if board.contenders and len(there) == 1 and there[0] in board.contenders:
        board.place(there[0], board.target)
        board.finish(*there)
    elif there and not board.over:
        board.finish(*there)
    journal.emit(EventKind.SCORE, score.place, statement=score)


def _compare(side: int, written: int, place: Place, journal: Journal, *, ends: bool) -> bool:
    """Report a side's written score if the board does not allow it, and say whether it does."""
    board, name = journal.board, journal.side_names[side]
    stands, on_board = min(written, board.target), min(board.score[side], board.target)
    if side in board.unknown:
        # The end of the game may have cut the show off.
        least = min(board.score[side] - (board.shown[side] if ends else 0), board.target)
        if stands >= least:
            return True
        message, due = f"the score gives {name} {written}, and at least {least} are known", None
    else:
        least = board.score[side] - (board.presumed[side] if ends else 0)
        most = board.score[side] + board.slack[side]
        if board.out is not None and side != board.out:
            most = min(most, board.target - 1)
        if stands == on_board or least <= stands < on_board:
            return True
        if on_board < stands <= most:
            _stands(place, f"{name} has {written} only with points", journal, name)
            return True
        due = on_board if board.over else board.score[side]
        message = f"the score gives {name} {written}, and the board has {due}"
        board.drift[side] += 0 if board.over else board.score[side] - written
    advice = (
        "nothing later counts once a side is out"
        if board.over
        else "the referee goes on from the score as written"
    )
    label = "" if due is None else f"{abs(written - due)} too {'many' if written > due else 'few'}"
    journal.find(
        Code.SCORE_MISMATCH, place, message, advice, label=label, player=name, claimed=written, due=due
    )
    return False


def out_on_slack(place: Place, journal: Journal) -> None:
    name = journal.side_names[journal.board.out or 0]
    _stands(place, f"{name} goes out only with points", journal, name)


def _stands(place: Place, start: str, journal: Journal, player: str | None = None) -> None:
    journal.find(Code.UNCHECKED, place, f"{start} that the unwritten cards or suits may hold", player=player)


def side_going_out(winner: Winner, journal: Journal) -> int | None:
    """Return the side that reached the target if this line is right."""
    seat = journal.seat(winner.who)
    if seat is None:
        return None
    return (seat + journal.rules.lowball) % journal.sides


def check_winner(winner: Winner, journal: Journal, *, unplayed: bool) -> int | None:
    """Hold `Winner:` to the board. Return the side that wins by forfeit, if one does."""
    board, seat, out = journal.board, journal.seat(winner.who), side_going_out(winner, journal)
    if seat is None or out is None:
        return None
    side, place = seat % journal.sides, winner.place
    name, scores = journal.side_names[side], _result(winner, seat % journal.sides, journal)
    if winner.forfeit and not board.over:
        _check_result(scores, place, journal, stands=unplayed)
        return side
    if board.out == out:
        if board.on_slack:
            out_on_slack(place, journal)
            board.unknown.update(other for other in board.sides if other != out)
        _check_result({} if journal.played_on else scores, place, journal, stands=False)
    elif out in board.contenders or (not board.over and (unplayed or board.unknown)):
        journal.find(
            Code.UNCHECKED, place, f"the record does not show how {name} won, so it stands", player=name
        )
        doubtful = [
            each
            for each in board.sides
            if unplayed or board.presumed[each] or board.score[each] >= board.target
        ]
        board.unknown.update(doubtful)
        board.place(out, board.target)
        board.finish(out)
        _check_result(scores, place, journal, stands=True)
    else:
        journal.find(Code.WRONG_WINNER, place, *_why_not(name, journal), player=name)
    return None


def _result(winner: Winner, side: int, journal: Journal) -> dict[int, int]:
    """Return the score of a `Result:` by side."""
    board = journal.board
    if not winner.scores:
        return {}
    if len(winner.scores) != journal.sides:
        message = f"this game has {journal.sides} sides, and the result gives {len(winner.scores)} scores"
        journal.find(Code.BAD_TAG, winner.place, message, "write one for each, the winner's first")
        return {}
    first, *rest = winner.scores
    if not (board.over or winner.forfeit) and (
        first > max(rest) if journal.rules.lowball else first < max(rest)
    ):
        message = f"this score does not have {journal.side_names[side]} winning"
        journal.find(Code.BAD_TAG, winner.place, message, "write the winner's score first")
        return {}
    others = [each for each in board.sides if each != side]
    if [board.score[each] for each in reversed(others)] == list(winner.scores[1:]):
        others.reverse()  # the two losers of three, in order of merit
    return dict(zip([side, *others], winner.scores, strict=True))


def _check_result(scores: dict[int, int], place: Place, journal: Journal, *, stands: bool) -> None:
    board = journal.board
    for side, points in scores.items():
        if stands or side in board.unknown or _compare(side, points, place, journal, ends=True):
            board.place(side, points)


def _why_not(name: str, journal: Journal) -> tuple[str, str]:
    board = journal.board
    if board.out is not None:
        loses = ", and in lowball that loses" if journal.rules.lowball else " first"
        out = journal.side_names[board.out]
        message = f"the record names {name} as the winner, but {out} reached {board.target}"
        return (
            message + loses,
            "the game ends at the instant a side reaches the target, and the pone counts first",
        )
    if board.over:
        return (
            f"the record names {name} as the winner, who did not reach {board.target}",
            "check the last deal",
        )
    message = f"the record names {name} as the winner, but nobody has reached {board.target}"
    return message, f"if the game was given up, write Winner: {name} (forfeit)"
