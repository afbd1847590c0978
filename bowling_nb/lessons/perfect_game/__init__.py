"""Lesson 2: its plan, questions, pictures and teacher's page."""
