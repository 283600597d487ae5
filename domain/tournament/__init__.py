"""The `Tournament` aggregate and its events."""
