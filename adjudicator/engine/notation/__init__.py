"""Reading records: bytes to lines, lines to words."""
