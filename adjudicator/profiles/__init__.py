"""What comes before a game: its draft, and the profiles and saved set-ups that a draft may start from."""
