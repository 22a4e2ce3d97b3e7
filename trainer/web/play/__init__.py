"""Playing a game, and looking back at it."""
