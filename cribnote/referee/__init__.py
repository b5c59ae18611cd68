"""The only judge: a record to its events and its verdict."""

from cribnote.referee.game import judge, replay, verify

__all__ = ["judge", "replay", "verify"]
