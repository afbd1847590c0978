"""Score sheets, and charts of scores."""
