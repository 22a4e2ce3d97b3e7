"""What a learning platform calls, often from within a frame of its own page."""
