"""A class of simulated pupils, for a teacher who is only looking."""
