"""Lesson 4: its plan, questions, pictures and teacher's page."""
