"""Each event in a player's words. Names and reasons are the record's own text: a view must escape them."""

from collections.abc import Callable, Sequence
from typing import Final, NamedTuple

from cribnote.record.deal import Ruling
from cribnote.record.findings import Code
from cribnote.record.game import Game
from cribnote.referee.events import Event, EventKind, Uncounted
from cribnote.referee.report import Report
from cribnote.rules.cards import UNKNOWN, Card, signs
from cribnote.views.calls import Spoken, in_words


class Words(NamedTuple):
    sentence: str
    brief: str  # for a list of moves


class Scene(NamedTuple):
    """An event, with what its sentence needs of the game around it."""

    game: Game
    report: Report
    events: Sequence[Event]
    at: int
    spoken: Sequence[Spoken]

    @property
    def event(self) -> Event:
        return self.events[self.at]

    @property
    def before(self) -> Event:
        return self.events[max(self.at - 1, 0)]

    @property
    def player(self) -> str:
        return self.name(self.event.seat)

    def name(self, seat: int | None) -> str:
        return "Somebody" if seat is None else self.game.players[seat]

    def side(self, seat: int) -> str:
        return self.game.sides[seat % len(self.game.sides)]

    def side_does(self, seat: int, verb: str) -> str:
        """Return "Ann wins", or "Ann & Cy win"."""
        ending = "" if len(self.game.players) == 4 else "es" if verb.endswith("ch") else "s"
        return f"{self.side(seat)} {verb}{ending}"


def words(scene: Scene) -> Words:
    """Return what happened."""
    return _TELLERS[scene.event.kind](scene)


def veiled(scene: Scene) -> Words | None:
    """Return a discard without its cards or a show without its total; None if nothing is to be hidden."""
    event = scene.event
    if event.kind is EventKind.DISCARD:
        return _discard(scene, hide=True)
    if event.kind in (EventKind.HAND, EventKind.CRIB):
        return Words(f"{_shows(scene)}.", _whose(scene))
    return None


def listed(parts: Sequence[str]) -> str:
    """Return "a", "a and b", or "a, b and c"."""
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def standing(game: Game, score: Sequence[int | None]) -> str:
    """Return "Ann 17, Bob 15"."""
    return ", ".join(
        f"{side} {'unknown' if points is None else points}"
        for side, points in zip(game.sides, score, strict=True)
    )


def _known(cards: Sequence[Card]) -> bool:
    return any(card is not UNKNOWN for card in cards)


def _plus(points: int | None) -> str:
    return f" {points:+}" if points else ""


def _start(scene: Scene) -> Words:
    game, score = scene.game, scene.event.score
    rules = game.rules
    kind = " ".join(name for name, on in (("five-card", rules.five_card), ("lowball", rules.lowball)) if on)
    who = listed(game.sides) if rules.seats == 3 else " against ".join(game.sides)
    if game.named is None:
        who = "Two players"
    sentence = f"{who}, {kind + ' ' if kind else ''}to {rules.target}"
    sentence += ": whoever gets there first loses." if rules.lowball else "."
    if game.start is not None:
        sentence += f" The record starts at {standing(game, score)}."
    return Words(sentence, "Start")


def _cut(scene: Scene) -> Words:
    event = scene.event
    cuts = [f"{scene.name(seat)} cuts {card.sign}" for seat, card in enumerate(event.cards) if card.rank]
    outcome = "a tie, so they cut again" if event.seat is None else f"{scene.player} is low and deals first"
    return Words(f"{listed(cuts)}: {outcome}." if cuts else "They cut for deal.", "Cut for deal")


def _deal(scene: Scene) -> Words:
    event, rules = scene.event, scene.game.rules
    if event.seat is None:
        return Words("The cards are dealt, and the record does not say by whom.", "The deal")
    extra = ", and one to the crib" if rules.seats == 3 else ""
    sentence = f"{scene.player} deals {in_words(rules.kept + rules.laid_away)} cards each{extra}."
    return Words(sentence, f"{scene.player} deals")


def _discard(scene: Scene, *, hide: bool = False) -> Words:
    event = scene.event
    dealer = event.table.dealer if event.table else None
    crib = "the crib" if dealer in (None, event.seat) else f"{scene.name(dealer)}'s crib"
    if hide or not _known(event.cards):
        number = scene.game.rules.laid_away
        cards = "a card" if number == 1 else f"{in_words(number)} cards"
        return Words(f"{scene.player} lays away {cards} to {crib}.", f"{scene.player} discards")
    cards = signs(event.cards)
    kept = event.table.hands[event.seat] if event.table and event.seat is not None else ()
    keeps = f"keeps {signs(kept)} and " if _known(kept) else ""
    return Words(f"{scene.player} {keeps}lays away {cards} to {crib}.", f"{scene.player} discards {cards}")


def _miscounted(event: Event) -> bool:
    return any(finding.code in (Code.UNDERCOUNT, Code.OVERCOUNT) for finding in event.findings)


def _corrected(event: Event) -> str:
    return f" The table corrects it to {event.points}." if event.call and event.call.corrected else ""


def _pegs(scene: Scene) -> str:
    """Return the rest of a sentence about a card: what it scores, and any claim that differs."""
    event = scene.event
    scores = f": {listed([item.words for item in scene.spoken])}." if scene.spoken else "."
    if _miscounted(event):
        due = f"{event.due} {'was' if event.due == 1 else 'were'} due" if event.due else "nothing was due"
        return f"{scores} {scene.player} claims {event.claimed or 'nothing'}, but {due}.{_corrected(event)}"
    if event.points and event.points != sum(item.points for item in scene.spoken):
        return f"{scores} {scene.player} pegs {event.points}, which the record cannot confirm."
    return scores


def _starter(scene: Scene) -> Words:
    event = scene.event
    card = event.table.starter if event.table else UNKNOWN
    if card is UNKNOWN:
        return Words(f"{scene.player} turns a starter that is not recorded{_pegs(scene)}", "Starter ?")
    sentence = f"{scene.player} turns {card.sign} as the starter{_pegs(scene)}"
    return Words(sentence, f"Starter {card.sign}{_plus(event.points)}")


def _card(scene: Scene) -> Words:
    event = scene.event
    card, verb = signs(event.cards), "leads" if len(event.pile) == 1 else "plays"
    called = event.call.count if event.call else None
    slip = f" (calling it {called})" if called not in (None, event.count) else ""
    sentence = f"{scene.player} {verb} {card} for {event.count}{slip}{_pegs(scene)}"
    return Words(sentence, f"{scene.player} {card} ({event.count}){_plus(event.points)}")


def _go(scene: Scene) -> Words:
    return Words(f"{scene.player} cannot play and says go.", f"{scene.player}: go")


def _ruling(scene: Scene) -> Words:
    event = scene.event
    card = signs(event.cards)
    if event.call and event.call.ruling is Ruling.DEAD:
        return Words(f"{scene.player}'s {card} is ruled dead, and is out of the play.", f"{card} is dead")
    return Words(f"{scene.player} lays {card} and takes it back.", f"{card} withdrawn")


def _pegged(scene: Scene) -> Words:
    event = scene.event
    if event.seat is None or event.points is None:
        side = "the players" if event.seat is None else scene.side(event.seat)
        return Words(f"The record does not say what {side} pegged in the play.", f"{side} pegged ?")
    pegs = f"{scene.side_does(event.seat, 'peg')} {event.points or 'nothing'}"
    return Words(f"{pegs} in the play, whose cards are not recorded.", pegs)


def _whose(scene: Scene) -> str:
    return f"{scene.player}'s {'crib' if scene.event.kind is EventKind.CRIB else 'hand'}"


def _shows(scene: Scene) -> str:
    event = scene.event
    crib = event.kind is EventKind.CRIB
    if not _known(event.cards):
        return f"{_whose(scene)} is not recorded"
    starter = event.table.starter if event.table else UNKNOWN
    beside = "an unknown starter" if starter is UNKNOWN else starter.sign
    verb = "turns up the crib," if crib else "shows"
    return f"{scene.player} {verb} {signs(event.cards)} with {beside}"


def _show(scene: Scene) -> Words:
    event = scene.event
    brief = f"{_whose(scene)}: {'?' if event.points is None else event.points}"
    shows = _shows(scene)
    if not _known(event.cards):
        then = f"{shows}; {scene.player}"
    else:
        then = f"{shows}{',' if event.kind is EventKind.CRIB else ''} and"
    if event.points is None:
        return Words(f"{shows}, and its count is unknown.", brief)
    if _miscounted(event):
        holds = "no five cards make that" if event.due is None else f"it holds {event.due or 'nothing'}"
        brief = f"{_whose(scene)}: {event.claimed}" + ("" if event.due is None else f", due {event.due}")
        return Words(f"{then} claims {event.claimed or 'nothing'}, but {holds}.{_corrected(event)}", brief)
    if event.due is None:
        return Words(f"{then} claims {event.points or 'nothing'}, which cannot be checked.", brief)
    seen = sum(item.points for item in scene.spoken)
    if seen < event.points:
        rest = f"{event.points - seen} of them by suits that are not recorded"
        return Words(f"{then} counts {event.points}, {rest}.", brief)
    if not event.points:
        return Words(f"{then} has nothing to count: nineteen, as players say.", brief)
    return Words(f"{then} counts {event.points}.", brief)


def _muggins(scene: Scene) -> Words:
    event, missed = scene.event, scene.before
    wrong = any(finding.code is Code.BAD_MUGGINS for finding in (*event.findings, *missed.findings))
    if wrong or not _miscounted(missed):
        sentence = f"{scene.player} calls muggins{', wrongly,' if wrong else ''} and takes {event.points}."
    else:
        sentence = (
            f"{scene.player} calls muggins and takes {event.points} that {scene.name(missed.seat)} missed."
        )
    return Words(sentence, f"{scene.player} muggins{_plus(event.points)}")


def _penalty(scene: Scene) -> Words:
    event = scene.event
    points = event.points or 0
    does = f"goes back {-points}" if points < 0 else f"is awarded {points}"
    reason = f" ({event.text})" if event.text else ""
    return Words(f"A penalty: {scene.player} {does}{reason}.", f"Penalty: {scene.player} {points:+}")


def _misdeal(scene: Scene) -> Words:
    reason = f" ({scene.event.text})" if scene.event.text else ""
    return Words(f"A misdeal{reason}: the deal is void.", "Misdeal")


def _score(scene: Scene) -> Words:
    event = scene.event
    brief = "Score " + "-".join("?" if points is None else str(points) for points in event.score)
    now = standing(scene.game, event.score)
    if any(finding.code is Code.SCORE_MISMATCH for finding in event.findings):
        return Words(f"The score is written as {now}, and the pegs move to match.", brief)
    return Words(f"The score is {now}.", brief)


def _fault(scene: Scene) -> Words:
    findings = scene.event.findings
    if not findings:
        return Words("A remark in the record.", "Remark")
    return Words("The record goes wrong here.", findings[0].code.value)


def _never_counted(scene: Scene, hands: Sequence[Uncounted]) -> str:
    parts = []
    for hand in hands:
        if hand.crib:
            parts.append(f"the crib's {hand.points}" if hand.points else "the crib")
        else:
            parts.append(f"{scene.name(hand.seat)}'s {hand.points or 'hand'}")
    plural = len(hands) > 1 or (hands[0].points or 0) > 1
    return f"{listed(parts)} {'are' if plural else 'is'} never counted"


def _going_out(scene: Scene) -> str:
    """Say how the target was reached, and what that left uncounted."""
    target = scene.game.rules.target
    out = next((event for event in scene.events[1:] if target in event.score), None)
    if out is None or not scene.event.uncounted or out.seat is None:
        return ""
    name = scene.name(out.seat)
    how = {
        EventKind.STARTER: f"His heels take {name} to",
        EventKind.CARD: f"{name} pegs out at",
        EventKind.PEGGED: f"{name} pegs out at",
        EventKind.HAND: f"{name} counts first and reaches",
    }.get(out.kind, f"{name} reaches")
    return f"{how} {target}, so {_never_counted(scene, scene.event.uncounted)}. "


def _end(scene: Scene) -> Words:
    event, report, game = scene.event, scene.report, scene.game
    if event.seat is None:
        return Words(f"The record stops at {standing(game, event.score)}, with no winner.", "Unfinished")
    wins = scene.side_does(event.seat, "win")
    side = event.seat % len(game.sides)
    scores = [report.score[side], *report.score[:side], *report.score[side + 1 :]]
    result = wins if None in scores else f"{wins} {'-'.join(map(str, scores))}"
    skunk = ("", ", a skunk", ", a double skunk")[report.skunk]
    return Words(f"{_going_out(scene)}{result}{skunk}.", wins)


_TELLERS: Final[dict[EventKind, Callable[[Scene], Words]]] = {
    EventKind.START: _start,
    EventKind.CUT: _cut,
    EventKind.DEAL: _deal,
    EventKind.DISCARD: _discard,
    EventKind.STARTER: _starter,
    EventKind.CARD: _card,
    EventKind.GO: _go,
    EventKind.RULING: _ruling,
    EventKind.PEGGED: _pegged,
    EventKind.HAND: _show,
    EventKind.CRIB: _show,
    EventKind.MUGGINS: _muggins,
    EventKind.PENALTY: _penalty,
    EventKind.MISDEAL: _misdeal,
    EventKind.SCORE: _score,
    EventKind.FAULT: _fault,
    EventKind.END: _end,
}
