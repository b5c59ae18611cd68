"""One deal in pieces, and short ways to ask what the referee makes of some lines.

In this deal Ann, the pone, pegs 1 and holds 14. Bob pegs 4 and holds 5, and his crib is 8.
"""

import cribnote

PLAYERS = "Players: Ann, Bob"
ANN = "Ann: 5H 5D JS KC (2D 9C)"
BOB = "Bob: 4S 6H 7D 8C (3H 3S)"
STARTER = "Starter: TH"
PLAY = "Play: KC 4S 5H 6H (25-3) 5D (30-1) | 7D JS 8C (25-1)"
SHOW = "Show: Ann 14, Bob 5, crib 8"

HEAD = f"{PLAYERS}\nDeal 1: Bob"  # 2 lines
HANDS = f"{ANN}\n{BOB}\n{STARTER}"  # 3 lines
CARDS = f"{HEAD}\n{HANDS}"  # 5 lines
DEAL = f"Deal 1: Bob\n{HANDS}\n{PLAY}"  # 5 lines; it scores 15-17
BY_ROLE = f"{HANDS}\n{PLAY}".replace("Ann", "Pone").replace("Bob", "Dealer")  # 4 lines
NO_SUITS = "Ann: 5 5 J K (2 9)\nBob: 4 6 7 8 (3 3)\nStarter: T\nPlay: K 4 5 6 5 7 J 8"  # 4 lines


def at(ann, bob):
    """Return the three lines that open a deal of Bob's from this position."""
    return f"{PLAYERS}\nScore: Ann {ann}, Bob {bob}\nDeal: Bob"


def games_of(*lines):
    return list(cribnote.loads("\n".join(lines) + "\n"))


def reports(*lines):
    return [cribnote.verify(game) for game in games_of(*lines)]


def report(*lines):
    [only_game] = reports(*lines)
    return only_game


def faults(verdict):
    """Return the errors and warnings as (code, line), in order of line."""
    found = [(str(each.code), each.line) for each in verdict.findings if each.severity != "note"]
    return sorted(found, key=lambda fault: fault[1])


def faults_in(*lines):
    return faults(report(*lines))


def clean(*lines):
    """Return the report of a record that must have no error or warning."""
    verdict = report(*lines)
    assert faults(verdict) == [], [each.message for each in verdict.findings]
    return verdict


def only(*lines):
    """Return the one error or warning that a record must have."""
    found = [each for each in report(*lines).findings if each.severity != "note"]
    assert len(found) == 1, [(each.code, each.line, each.message) for each in found]
    return found[0]


def blame(*lines):
    """Return the code and the player of a record's one fault."""
    fault = only(*lines)
    return fault.code, fault.player


def amounts(*lines):
    """Return the code, player, claimed and due of a record's one fault."""
    fault = only(*lines)
    return fault.code, fault.player, fault.claimed, fault.due


def having(verdict, code):
    return [each for each in verdict.findings if each.code == code]


def comments_in(*lines):
    [game] = games_of(*lines)
    return [comment for event in cribnote.replay(game) for comment in event.comments]
