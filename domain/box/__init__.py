"""What a table keeps from one game to the next, and its events."""
