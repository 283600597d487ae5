"""Evidence: verifying histories, receipts, tournament archives, and the dice audit."""
