"""My box: the tables, cards and answers that an owner enters once. Its routes keep the older name, profile."""
