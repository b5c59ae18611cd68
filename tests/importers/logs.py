"""The made-up logs in fixtures/, and the programs' own where they are at hand."""

from pathlib import Path

import pytest

import cribnote

FIXTURES = Path(__file__).parent / "fixtures"
SAMPLES = Path(__file__).parents[3] / "shared" / "logs"
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="../shared/logs is not beside the project")

SIMULATE = (FIXTURES / "simulate.log").read_text(encoding="utf-8")
SWEN = (FIXTURES / "swen30006.log").read_text(encoding="utf-8")
OPENSPIEL = (FIXTURES / "openspiel.txt").read_text(encoding="utf-8")


def edited(log, *changes):
    """Return the log with each (old, new) replaced, where `old` stands exactly once."""
    for old, new in changes:
        assert log.count(old) == 1, old
        log = log.replace(old, new)
    return log


def line_of(log, text):
    return log[: log.index(text)].count("\n") + 1


def until(log, text):
    """Return the log up to the end of the line that holds the text."""
    return log[: log.index("\n", log.index(text)) + 1]


def reports(log):
    return [cribnote.verify(game) for game in cribnote.loads(log)]


def report(log):
    (only,) = reports(log)
    return only


def faults(report, *keys):
    """Return the errors and warnings as tuples of their code and those keys."""
    return [
        (finding.code, *(getattr(finding, key) for key in keys))
        for finding in report.findings
        if finding.is_fault
    ]


def verdict(report):
    """Return what a conversion must keep."""
    found = sorted((f.code, f.deal or 0, f.player or "", f.claimed or 0, f.due or 0) for f in report.findings)
    return report.sides, report.deals, report.score, report.winner, report.skunk, found


def keeps_verdict_as_crib(game):
    (again,) = cribnote.loads(cribnote.dumps(game))
    return verdict(cribnote.verify(again)) == verdict(cribnote.verify(game))
