"""Running the site: waitress, its addresses and its chores. Internal."""
