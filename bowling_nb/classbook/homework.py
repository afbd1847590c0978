"""Work that was done elsewhere, on its way into a class's own book."""

from collections.abc import Sequence
from dataclasses import replace

from bowling_nb.classbook.book import ClassBook
from bowling_nb.classbook.handed_in import LatestNames
from bowling_nb.classbook.records import Assignment, Pupil
from bowling_nb.course.answer_key import answer_key
from bowling_nb.course.plan import Plan
from bowling_nb.course.remarking import remarked
from bowling_nb.course.work import Work


def take_in(book: ClassBook, class_id: int, works: Sequence[Work]) -> int:
    """Put each work with its pupil. Returns how many must wait for the teacher to place them."""
    waiting = set()
    with book.transaction():
        register = book.pupils.register(class_id)
        by_id = {pupil.id: pupil for pupil in register.pupils}
        origins = {work.origin for work in works}
        earlier = {id: it for id, it in book.unplaced.of(class_id).items() if it.origin in origins}
        for id in earlier:  # Its pupil may have joined the class since.
            book.unplaced.drop(id)
        works = [*earlier.values(), *works]
        for work in map(LatestNames(works).given_to, works):
            owner = book.attempts.owner(class_id, work)
            found = [by_id[owner]] if owner else register.called(work.pupil)
            if len(found) == 1:
                place(book, found[0], work)
            else:
                waiting.add(book.unplaced.add(class_id, work))
    return len(waiting)


def place(book: ClassBook, pupil: Pupil, work: Work) -> None:
    """Its ticks are not believed until `mark_afresh` has seen them."""
    own = tuple(event for event in work.events if event.kind != "remarked")
    book.attempts.keep(pupil, replace(work, events=own), {}, "handed in")


def mark_afresh(book: ClassBook, assignment: Assignment, plan: Plan, with_keys: bool) -> None:
    """Make every attempt's marks true to the lesson as it is now."""
    with book.transaction():
        for attempt in book.attempts.of(assignment.class_id, assignment.id)[0]:
            work = remarked(plan, attempt.work, trusted=attempt.source == "class")
            key = answer_key(plan, work) if with_keys else {}
            if work is not attempt.work or attempt.key | key != attempt.key:
                book.attempts.rewrite(attempt, work, key)
