"""Shapes, charts and tables. Nothing here knows about bowling."""
