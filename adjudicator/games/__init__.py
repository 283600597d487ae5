"""What can be done with a stored game."""
