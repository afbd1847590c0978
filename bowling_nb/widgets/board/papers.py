"""A pupil's own prompt, key and hints: from the class book, or else dealt again on demand."""

from dataclasses import replace

from bowling_nb.board.class_work import LessonWork, Question
from bowling_nb.board.pupils import Script
from bowling_nb.course.paper import Entry, paper
from bowling_nb.lessons import LESSONS, built_in


def entry(script: Script, question: Question) -> Entry:
    """Empty for handed-in work of a teacher's own lesson, since a code holds no key."""
    if question.key not in script.paper and script.work.lesson in LESSONS:
        only = replace(script.work, items=(question.item,))
        script.paper[question.key] = paper(built_in(only.lesson), only).get(question.key, Entry())
    return script.paper.get(question.key, Entry())


def sample(lesson: LessonWork, question: Question) -> Entry:
    """As one of the class had it."""
    entries = (entry(script, question) for script in lesson.scripts.values())
    return next(filter(None, entries), Entry())
