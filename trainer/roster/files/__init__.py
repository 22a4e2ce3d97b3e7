"""Reading a teacher's file, in any format, as sheets of text."""
