"""The `Access` aggregate and its events."""
