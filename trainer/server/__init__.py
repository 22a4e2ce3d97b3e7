"""Running the site: uvicorn and its workers, the stream of events, and the daily chores. Internal."""
