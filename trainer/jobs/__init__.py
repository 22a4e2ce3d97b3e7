"""Searches and other slow work, in processes of their own. Internal."""
