"""Where release 0.1 kept the kinds of question. Teachers' notebooks import them from here."""

from bowling_nb.course.questions import Number, Pick, Prediction

__all__ = ["Number", "Pick", "Prediction"]
