"""The markbook, and the reports made from it."""
