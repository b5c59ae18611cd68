"""A game step by step in the terminal: an interactive app, or plain text."""
