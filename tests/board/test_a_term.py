"""In a class book, nothing is lost or doubled, and no pupil gets another's work."""

import csv
import io
import tempfile
from dataclasses import replace
from itertools import count

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

import bowling_nb as bn
from bowling_nb.classbook import gradebook, homework
from bowling_nb.classbook.book import ClassBook
from bowling_nb.classbook.handed_in import Found
from bowling_nb.classbook.imports import import_work
from bowling_nb.classbook.names import Names
from bowling_nb.classbook.results import ClassResults
from bowling_nb.course.events import Event, Item
from bowling_nb.course.work import name_key
from bowling_nb.spreadsheets.writing import as_csv

NAMES = st.sampled_from(["Ann", "ANN", "Bo", "Sam O'Test", "Sam O’Test", "李"])
LESSONS = st.sampled_from(["one", "two"])
ITEMS = (Item("exercise", "sum", "Sum"),)


class Term(RuleBasedStateMachine):
    """Every try has a text of its own, and `tries` says whose it is."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.book, self.clock = ClassBook(self.folder.name), count(1)
        self.class_id = self.book.classes.all()[0].id
        self.tries, self.names, self.open_pages, self.handed_in = {}, {}, {}, []

    def teardown(self):
        self.book.close()
        self.folder.cleanup()

    def pick(self, data):
        return data.draw(st.sampled_from(self.book.pupils.of(self.class_id)))

    def tried(self, work, pupil):
        at = next(self.clock)
        self.tries[pupil].add(str(at))
        return work.plus([Event(at, "wrong", "sum", str(at))])

    def blank(self, lesson, seed):
        return bn.Work(lesson, lesson, seed, next(self.clock), seed, items=ITEMS)

    def holder(self, name):
        return next((id for id, it in self.names.items() if name_key(it) == name_key(name)), None)

    def take_in(self, works, live):
        """As homework on the live board, or as a board from files does."""
        if live:
            assert homework.take_in(self.book, self.class_id, works) == 0
        else:
            list(import_work(self.book, self.class_id, [Found(work, "file") for work in works]))

    @rule(name=NAMES)
    def join(self, name):
        if not self.holder(name):
            pupil = self.book.pupils.add(self.class_id, name)
            self.tries[pupil.id], self.names[pupil.id] = set(), name

    @precondition(lambda self: self.names)
    @rule(data=st.data(), lesson=LESSONS)
    def answer(self, data, lesson):
        pupil = self.pick(data)
        seed = self.book.attempts.seed(pupil, lesson)
        work = self.open_pages.get((pupil.id, lesson)) or self.blank(lesson, seed)
        work = self.book.attempts.keep(pupil, self.tried(work, pupil.id), {})
        self.open_pages[pupil.id, lesson] = work
        assignments = self.book.assignments
        assignments.note_questions(assignments.of_lesson(self.class_id, lesson), work)

    @precondition(lambda self: self.names)
    @rule(data=st.data(), lesson=LESSONS, live=st.booleans())
    def hand_in(self, data, lesson, live):
        pupil = self.pick(data)
        work = replace(self.tried(self.blank(lesson, pupil.name), pupil.id), pupil=pupil.name)
        self.handed_in.append(work)
        self.take_in([work], live)

    @rule(live=st.booleans())
    def import_it_all_again(self, live):
        self.take_in(self.handed_in * 2, live)

    @precondition(lambda self: self.names)
    @rule(data=st.data(), name=NAMES)
    def rename(self, data, name):
        pupil = self.pick(data)
        try:
            self.book.pupils.rename(pupil, name)
        except bn.BowlingError:
            assert self.holder(name) not in (None, pupil.id)
        else:
            assert self.holder(name) in (None, pupil.id)
            self.names[pupil.id] = name

    @precondition(lambda self: len(self.names) > 1)
    @rule(data=st.data())
    def merge(self, data):
        if (gone := self.pick(data)) != (kept := self.pick(data)):
            self.book.attempts.move(gone, kept)
            self.tries[kept.id] |= self.tries.pop(gone.id)
            del self.names[gone.id]

    @precondition(lambda self: self.open_pages)
    @rule(data=st.data())
    def retake(self, data):
        pupil, assignments = self.pick(data), self.book.assignments.of(self.class_id)
        assignment = data.draw(st.sampled_from(assignments))
        self.book.attempts.retake(assignment, pupil)
        self.open_pages.pop((pupil.id, assignment.lesson), None)

    @rule()
    def restart(self):
        self.book.close()
        self.book, self.open_pages = ClassBook(self.folder.name), {}

    @rule()
    def export(self):
        results = ClassResults(self.book, self.class_id)
        lessons, names = list(results.lessons.values()), Names(results.pupils, False)
        data = as_csv(gradebook.gradebook(lessons, results.pupils, names))
        rows = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
        assert sorted(row["Name"] for row in rows) == sorted(self.names.values())

    @invariant()
    def every_try_is_with_its_pupil_once(self):
        held = {pupil.id: [] for pupil in self.book.pupils.of(self.class_id)}
        for attempt in self.book.attempts.of(self.class_id)[0]:
            held[attempt.pupil.id] += [event.text for event in attempt.work.events]
        assert {id: sorted(it) for id, it in held.items()} == {
            id: sorted(it) for id, it in self.tries.items()
        }


TestTerm = Term.TestCase
TestTerm.settings = settings(max_examples=60, stateful_step_count=30)
