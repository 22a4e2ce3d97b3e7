"""Assignments: sets of puzzles, and other work that a teacher gives."""
