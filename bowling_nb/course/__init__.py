"""Questions, their marking, a pupil's work, and printed sheets."""
