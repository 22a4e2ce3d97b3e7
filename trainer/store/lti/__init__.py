"""Learning platforms, and their courses, members and marks."""
