"""Whole games: their course, their records, the coach and the review. Internal."""
