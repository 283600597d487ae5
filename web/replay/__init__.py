"""Stepping through a game, on line or in one file."""
