"""Reading a class list: from a file to rows, and from rows to pupils."""
