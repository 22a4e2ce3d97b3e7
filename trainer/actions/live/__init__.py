"""Live lessons: rounds, the class's game and tournaments."""
