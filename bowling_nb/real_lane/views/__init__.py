"""The real lane as shapes."""
