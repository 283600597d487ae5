"""An owner's answers to a game's options."""
