"""My box: the tables, cards and answers that an owner enters once. Its routes call a box a profile."""
