"""What pages show. Nothing here writes, and nothing here knows of Flask. Internal."""
