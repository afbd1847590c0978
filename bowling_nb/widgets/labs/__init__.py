"""The labs: sliders over an engine."""
