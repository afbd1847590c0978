"""A class that works through a lesson, by the same code that marks real pupils."""

from random import Random

from bowling_nb.course.events import Item
from bowling_nb.course.questions import Pick
from bowling_nb.course.session import LessonSession
from bowling_nb.course.slope import Slope
from bowling_nb.lessons import built_in
from bowling_nb.score_files import simulated_class

WRITTEN = ["Because of the bonus.", "I do not know", "The next two balls count twice. " * 4]


def session_of(name, plan):
    session = LessonSession(plan.dealt_to(name))
    session.outline(plan.items)
    return session


def worked(name, lesson="scoring"):
    """As far as this pupil gets, with their own slips."""
    dice, plan = Random(name), built_in(lesson)
    session, skill = session_of(name, plan), dice.uniform(0.35, 0.95)
    for prediction, question in plan.predictions.items():
        if options := question.choices:
            option = dice.choice([*options, options[0]])
            session.guess(prediction, option.words, option.id)
    for slope in (make for make in plan.exercises.values() if isinstance(make, Slope)):
        session.outline([Item("lab", slope.lab, slope.lab.capitalize())])
        session.record(slope.lab, slope.sample(dice))
    session.outline([Item("game", "contest", "Contest")])
    session.finish("contest", simulated_class.game(dice.randrange(20), 0)[1])
    for exercise in list(plan.exercises)[: dice.randint(2, len(plan.exercises) + 1)]:
        if not _solves(session, exercise, dice, skill):
            return session
    for question in list(plan.written)[: dice.randint(0, 2)]:
        session.write(question, dice.choice([*WRITTEN, f"It adds up. From {name}"]))
    return session


def _solves(session, name, dice, skill):
    exercise = session.exercise(name)
    if isinstance(exercise, Pick):
        right = exercise.right.words
        slips = [option.words for option in exercise.choices if option != exercise.right]
    else:
        right = exercise.key
        slips = [exercise.write(value) for value, _ in exercise.mistakes] + ["1", "17", "999"]
    for tried in range(4):
        if tried == 3 and dice.random() < 0.5:
            session.show_working(name)
        if dice.random() < skill:
            return session.answer(name, right).kind == "right"
        session.answer(name, slips.pop(dice.randrange(len(slips)) // 2) if slips[1:] else slips[0])
    return False


def earned(session):
    """The exercises' marks, by the rules in the teacher's guide."""
    total = 0
    for name in session.plan.exercises:
        kinds = [event.kind for event in session.work.of(name, "right", "wrong", "help")]
        spoilers = {"help", "wrong"} if isinstance(session.exercise(name), Pick) else {"help"}
        total += "right" in kinds and not spoilers & set(kinds[: kinds.index("right")])
    return total


def pupil_called(book, group, name):
    found = book.pupils.register(group.id).called(name)
    return found[0] if found else book.pupils.enrol(group.id, name, f"browser of {name}")


def keep(book, group, session, notebook=""):
    """Put work in the class book, as a pupil's kernel does."""
    work = session.work
    notebook = notebook or f"{session.plan.notebook}.ipynb"
    pupil = pupil_called(book, group, work.pupil)
    book.attempts.keep(pupil, work, session.answer_key(work))
    assignment = book.assignments.of_lesson(group.id, work.lesson, notebook)
    book.assignments.note_questions(assignment, work)
    book.assignments.put_on_screen(group.id, notebook)
    return pupil
