"""Keeping the log at the table: what to offer, the dice, undo and the line box."""
