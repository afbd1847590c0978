"""Lesson 8: its plan, questions, pictures and teacher's page."""
