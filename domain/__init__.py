"""What happened: events, aggregates, positions and facts. No rules and no I/O. Internal."""
