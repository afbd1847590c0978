"""The scores that a player tries to reach, by level."""

TARGETS = {"easy": 70, "normal": 100, "hard": 130}
