"""Rosters and results, read from sheets as organisers keep them."""
