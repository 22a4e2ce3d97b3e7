"""The rules of the game, and search. Internal: the public names are those of `trainer`."""
