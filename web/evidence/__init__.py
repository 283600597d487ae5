"""What the pages and the API of verification and the dice audit share."""
