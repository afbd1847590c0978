"""Bowling Solitaire as shapes."""
