"""A lesson's cards and experiments."""
