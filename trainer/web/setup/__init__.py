"""What is installed on the app once, and applies to every request."""
