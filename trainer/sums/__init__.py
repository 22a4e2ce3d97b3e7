"""Reading a typed sum and judging it. Internal."""
