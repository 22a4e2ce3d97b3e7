"""Classes: their pupils, lists, boards and teachers."""
