"""Links, signing in, and sharing."""
