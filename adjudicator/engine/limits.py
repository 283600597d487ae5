"""Limits well above real use, so that any input is answered quickly and in bounded memory."""

RECORD_BYTES = 5 * 1024 * 1024
# An export carries its sealed events too, which are many times the size of its readable lines.
EXPORT_BYTES = 256 * 1024 * 1024
STEPS = 100_000
# One line can move every piece, so steps alone do not bound memory. Play makes about five a step.
FACTS = 1_000_000
SETUP_LINES = 5_000
LINE_CHARACTERS = 2_000
NAME_CHARACTERS = 60
DICE = 60
PIECES = 1_000
TILES = 400
CARDS = 300
ERRORS = 200
# A tournament's zip file, the files in it, and their size once unpacked.
ARCHIVE_BYTES = 64 * 1024 * 1024
ARCHIVE_MEMBERS = 5_000
ARCHIVE_EXPANDED_BYTES = 512 * 1024 * 1024
