"""Questions about a game, stored or not: why something is so, and what else might have been."""
