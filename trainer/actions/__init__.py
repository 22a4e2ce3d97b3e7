"""What a person does: answer, move, join, give a set. One function and one transaction each; no Flask. Internal."""
