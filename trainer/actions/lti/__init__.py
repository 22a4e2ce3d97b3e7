"""What a launch does, and keeping a class and its marks in step with a platform."""
