import random
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import cribnote
from cribnote.importers import from_openspiel
from tests.importers.logs import (
    OPENSPIEL,
    SAMPLES,
    edited,
    faults,
    keeps_verdict_as_crib,
    line_of,
    needs_samples,
    report,
    reports,
    until,
)

EXAMPLE = Path(__file__).parents[2] / "examples" / "openspiel_faults.py"


@pytest.fixture
def pyspiel():
    return pytest.importorskip("pyspiel", reason="open-spiel is not installed")


def states(pyspiel, players, seed):
    """Yield one state as a random game moves it on."""
    chance, state = (
        random.Random(seed),
        pyspiel.load_game("cribbage", {"players": players}).new_initial_state(),
    )
    yield state
    while not state.is_terminal():
        state.apply_action(chance.choice(state.legal_actions()))
        yield state


def test_a_playthrough_claims_no_points_and_has_the_score_between_deals():
    (game,) = cribnote.loads(OPENSPIEL)
    assert cribnote.verify(game).ok
    text = cribnote.dumps(game)
    assert "Score: P0 17, P1 15" in text
    assert "Show" not in text


def test_where_the_log_shows_no_score_none_is_written():
    (game,) = cribnote.loads(until(OPENSPIEL, "# State 27"))
    assert (game.deals[0].score, cribnote.verify(game).score) == (None, [17, 15])


def test_playthroughs_joined_end_to_end_are_several_games():
    assert [(each.game, each.ok) for each in reports(OPENSPIEL * 2)] == [(1, True), (2, True)]


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("Scores: 17 15", "Scores: 21 15", "score-mismatch"),
        ("P0 Hand: 7D 8C", "P0 Hand: 7D 8D", "card-not-held"),
        ("Running total: 25", "Running total: 26", "wrong-count"),
        ("Dealer: 1", "Dealer: 0 ", "wrong-dealer"),
        ("action: 35", "action: thirty-five", "syntax"),
        ("action: 35", "action: 9999", "syntax"),
        ("# State 20", "# State 21 ", "syntax"),
    ],
)
def test_a_line_that_contradicts_the_others_is_one_finding_there(old, new, code):
    log = edited(OPENSPIEL, (old, new))
    assert faults(report(log), "line") == [(code, line_of(log, new))]


def test_a_score_in_the_play_may_not_be_more_than_a_later_one():
    assert faults(report(edited(OPENSPIEL, ("Scores: 3 0", "Scores: 30 0"))), "player") == [
        ("score-mismatch", "P0")
    ]


def test_an_action_whose_number_is_lost_goes_by_its_name():
    got = report(edited(OPENSPIEL, ("action: 35\n", "")))
    assert (faults(got), got.score) == ([("misplaced-line",)], [17, 15])


@needs_samples
def test_the_playthrough_of_openspiels_own_tests():
    (game,) = cribnote.load(SAMPLES / "openspiel" / "playthrough.txt")
    got = cribnote.verify(game)
    assert (got.deals, got.score, got.winner, game.winner.who) == (13, [121, 106], "P0", 0)
    assert keeps_verdict_as_crib(game)


def test_importing_needs_no_openspiel():
    code = "import sys, cribnote.importers; sys.exit('pyspiel' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_only_a_cribbage_state_is_taken(pyspiel):
    with pytest.raises(ValueError, match="kuhn_poker"):
        from_openspiel(pyspiel.load_game("kuhn_poker").new_initial_state())
    with pytest.raises(TypeError, match="state"):
        from_openspiel("cribbage")


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_live_state_is_a_sound_unfinished_game_at_every_step(pyspiel, players):
    for _, state in zip(range(90), states(pyspiel, players, seed=1), strict=False):
        history = state.history()
        game = from_openspiel(state)
        got = cribnote.verify(game)
        assert (got.winner, [f.code for f in got.findings]) == (None, ["unfinished"]), history
        assert keeps_verdict_as_crib(game), history
        assert state.history() == history


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_deal_has_openspiels_score_and_the_winner_is_by_its_returns(pyspiel, players):
    scores = {}
    for state in states(pyspiel, players, seed=2):
        table = dict(line.split(": ") for line in str(state).splitlines() if ": " in line)
        points = [int(each) for each in table["Scores"].split()][: 3 if players == 3 else 2]
        if "Starter" not in table or state.is_terminal():
            scores[int(table["Round"]) + ("Starter" in table)] = points
    game = from_openspiel(state)
    assert game.players == tuple(f"P{seat}" for seat in range(players))
    assert [[tally.points for tally in deal.score.tallies] for deal in game.deals] == list(scores.values())[
        1:
    ]
    assert state.returns()[game.winner.who] == max(state.returns())
    assert keeps_verdict_as_crib(game)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_playthrough_file_gives_the_cards_and_winner_of_its_state(pyspiel, players):
    from open_spiel.python.algorithms.generate_playthrough import playthrough

    *_, state = states(pyspiel, players, seed=3)
    (game,) = cribnote.loads(playthrough(f"cribbage(players={players})", state.history()))

    def unscored(game):
        return [line for line in cribnote.dumps(game).splitlines() if not line.startswith("Score")]

    assert game.findings == []
    assert unscored(game) == unscored(from_openspiel(state))


@pytest.mark.parametrize(("games", "players"), [(120, 2), (30, 3), (30, 4)])
def test_random_games_show_the_two_faults_and_nothing_else(pyspiel, capsys, games, players):
    assert runpy.run_path(str(EXAMPLE))["main"](games, players) == 0
    if players == 2:
        assert " of 0 " not in capsys.readouterr().out
