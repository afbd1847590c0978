"""Handed-in work on its way into a class book that takes pupils as they come."""

from collections.abc import Iterator, Sequence

from bowling_nb.classbook.book import ClassBook
from bowling_nb.classbook.handed_in import NO_NAME, STARTED_TWICE, Found, LatestNames, Trouble
from bowling_nb.classbook.records import Pupil
from bowling_nb.course.work import Work, name_key
from bowling_nb.errors import BowlingError


def import_work(book: ClassBook, class_id: int, found: Sequence[Found]) -> Iterator[Trouble]:
    """Put each work with its pupil, and tell of whatever the teacher should look at."""
    with book.transaction():
        pupils, names = _Register(book, class_id), LatestNames(it.work for it in found)
        # New names come first, since a pupil may have given up a name that another now has. Labels
        # go by who started first, since the order of the files could give names away.
        for one in sorted(found, key=lambda it: (not pupils.owner(it.work), it.work.started)):
            try:
                if remark := pupils.take(names.given_to(one.work)):
                    yield one.trouble(remark)
            except BowlingError as error:
                yield one.trouble(str(error))


class _Register:
    def __init__(self, book: ClassBook, class_id: int) -> None:
        self._book, self._class_id = book, class_id
        self._by_id = {pupil.id: pupil for pupil in book.pupils.of(class_id)}
        self._by_name = {name_key(pupil.name): pupil for pupil in self._by_id.values()}
        self._assigned = set[int]()

    def owner(self, work: Work) -> Pupil | None:
        return self._by_id.get(self._book.attempts.owner(self._class_id, work) or 0)

    def take(self, work: Work) -> str:
        book, owner = self._book, self.owner(work)
        pupil = self._renamed(owner, work) if owner else self._called(work.pupil)
        before = book.attempts.count(pupil)
        assignment = book.assignments.of_lesson(self._class_id, work.lesson)
        kept = book.attempts.keep(pupil, work, {}, "handed in")
        book.assignments.note_questions(assignment, work)
        if assignment not in self._assigned:
            book.assignments.assign(assignment, "open", homework=True)
            self._assigned.add(assignment)
        if not work.pupil:
            return NO_NAME
        merged = kept.started != work.started or kept.events != work.events
        return STARTED_TWICE if not owner and merged and before else ""

    def _renamed(self, owner: Pupil, work: Work) -> Pupil:
        """Whose a work is, now that a copy of it has come under this name."""
        if work.renamed <= owner.renamed:
            return owner
        is_free = name_key(work.pupil) not in self._by_name
        if work.is_by(owner.name) or (is_free and self._book.attempts.count(owner) <= 1):
            self._by_name.pop(name_key(owner.name), None)
            pupil = owner
        else:  # Their other work stays under the old name, which may be somebody else's.
            self._book.attempts.move(owner, pupil := self._called(work.pupil), only=work)
        self._book.pupils.set_name(pupil.id, work.pupil, work.renamed)
        return self._noted(pupil._replace(name=work.pupil, renamed=work.renamed))

    def _called(self, name: str) -> Pupil:
        known = self._by_name.get(name_key(name)) if name else None
        return known or self._noted(self._book.pupils.add(self._class_id, name))

    def _noted(self, pupil: Pupil) -> Pupil:
        self._by_id[pupil.id] = self._by_name[name_key(pupil.name)] = pupil
        return pupil
