"""Arithmetic as a school teaches it: facts, topics, strategies, mistakes, and what a learner remembers."""
