"""What all aggregates and games are made of: events, facts, judgements and seals."""
