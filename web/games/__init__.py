"""The home page, and bringing a record in or out."""
