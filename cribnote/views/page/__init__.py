"""A game as one web page that works offline, and an index of such pages."""
