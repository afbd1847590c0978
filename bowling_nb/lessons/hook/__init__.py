"""Lesson 6: its plan, questions, pictures and teacher's page."""
