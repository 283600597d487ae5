"""Quick questions and the rules pages."""
