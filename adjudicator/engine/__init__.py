"""What every game shares: notation, verbs, findings, options, choices and simulation. It names no game."""
