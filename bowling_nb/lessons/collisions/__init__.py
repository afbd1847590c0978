"""Lesson 5: its plan, questions, pictures and teacher's page."""
