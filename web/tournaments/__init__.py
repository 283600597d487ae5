"""What the tournament pages and their API share."""
