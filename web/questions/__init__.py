"""Looking things up: a question in plain words or on a board, the rules pages and the manual."""
