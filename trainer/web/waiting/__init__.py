"""Pages that wait: for a job to end, or for something to change."""
