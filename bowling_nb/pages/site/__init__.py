"""The side of the static site that runs in the visitor's browser."""
