"""The steps that kinds of puzzle share: grading a pick, a move or a sum, and explaining the result."""
