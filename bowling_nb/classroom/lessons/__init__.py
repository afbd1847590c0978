"""The lessons' questions: one module to a lesson, named as its notebook is, without the number."""

__all__: list[str] = []
