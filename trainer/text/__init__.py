"""Translation, errors for people, and text as people type and save it. Internal."""
