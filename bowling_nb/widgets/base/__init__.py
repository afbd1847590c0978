"""What every widget stands on: the panel, its controls and the stage."""
