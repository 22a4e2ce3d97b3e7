"""Puzzles: one module a kind behind `kind.Kind`, the scenes they are set in, and mined packs. Internal."""
