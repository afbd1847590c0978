"""The pupil's page: a notebook shown one step at a time, with no code."""
