"""Events to people: diagnostics, the replay, the page and tables."""
