"""Lesson 3: its plan, questions, pictures and teacher's page."""
