"""Finding the pupils in a class list, and matching them with those who are here already."""
