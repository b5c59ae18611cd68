"""The rules of cribbage: cards, variants, and what a play or a show is worth. No I/O."""
