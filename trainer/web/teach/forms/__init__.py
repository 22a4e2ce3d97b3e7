"""The teacher's forms: their fields, their words and their rules."""
