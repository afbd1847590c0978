"""Lesson 7: its plan, questions, pictures and teacher's page."""
