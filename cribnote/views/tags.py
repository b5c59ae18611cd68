"""A game's heading: its title and tags, as the record has them."""

from cribnote.record.game import Game


def title_of(game: Game) -> str:
    """Return "Game 2: the decider", or "" if the game has neither number nor title."""
    if game.number is None and not game.title:
        return ""
    return (
        "Game"
        + ("" if game.number is None else f" {game.number}")
        + (f": {game.title}" if game.title else "")
    )


def tags_of(game: Game) -> list[tuple[str, str]]:
    """Return the tags that were written, but for those that are steps: the cut, the score and the winner."""
    written = {
        "Players": game.named and ", ".join(game.sides),
        "Variant": game.variants and ", ".join(game.variants),
        "Target": game.target and str(game.target),
        "Muggins": None if game.muggins is None else "yes" if game.muggins else "no",
        "Stakes": game.stakes and "-".join(map(str, game.stakes)),
    }
    tags = [(key, text) for key, text in written.items() if text]
    return tags + [(tag.key, tag.text) for tag in game.free_tags]
