"""Lesson 1: its plan, questions, pictures and teacher's page."""
