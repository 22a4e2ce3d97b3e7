"""Learning: the path, dailies, practice and progress."""
