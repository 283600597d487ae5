"""The `Game` aggregate and its events."""
