"""A learner's pages."""
