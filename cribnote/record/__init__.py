"""A game as it was written, with its mistakes, comments and places; and the findings."""
