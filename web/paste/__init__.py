"""Bringing in a record, or the notes that one is drafted from."""
