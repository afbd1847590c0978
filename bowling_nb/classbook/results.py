"""A class's work, a lesson at a time: its questions, who is stuck, and what went wrong."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from bowling_nb.classbook.book import ClassBook
from bowling_nb.classbook.records import Assignment, Attempt, Pupil
from bowling_nb.course.events import ITEM_KINDS, Item, ItemKind, Row
from bowling_nb.course.feedback import FULL_MARKS
from bowling_nb.course.work import seed_key

_SCORED: tuple[ItemKind, ...] = ("exercise", "written")
STUCK_AFTER = 3  # Wrong tries.

_ON_LUCK = "skill_or_luck"  # This lesson studies the whole games of tournaments too.


class ListedQuestion(NamedTuple):
    """A column of the grid."""

    item: Item
    number: str  # "3" for Exercise 3, "W1" for the first written question.
    old: bool  # It has left the lesson, but somebody tried it.

    @property
    def key(self) -> str:
        return f"{self.item.kind}:{self.item.id}"

    @property
    def title(self) -> str:
        return f"{self.item.title} (old)" if self.old else self.item.title


class Mistake(NamedTuple):
    """The wrong answers that have one cause."""

    id: str  # Empty for those with no known cause.
    attempts: list[Attempt]
    typed: Counter[str]


class Score(NamedTuple):
    total: int
    out_of: int
    helped: int  # Exercises that were solved only after the working was shown.

    def __str__(self) -> str:
        return f"{self.total}/{self.out_of}"


class LessonResults:
    """Everyone's work at one assignment. Some of `pupils` may have none."""

    def __init__(
        self,
        assignment: Assignment,
        questions: Mapping[Item, bool],
        pupils: Sequence[Pupil],
        attempts: Iterable[Attempt],
        games: Iterable[tuple[int, str]] = (),
        excused: Collection[int] = (),
    ) -> None:
        self.assignment, self.pupils, self._questions = assignment, pupils, questions
        self._games, self.excused = games, excused
        self.every = sorted(
            _with_class_work(list(attempts)), key=lambda it: (it.pupil.label, it.number)
        )
        self.attempts = {it.pupil.id: it for it in sorted(self.every, key=self._claim)}
        self._works = [attempt.work for attempt in self.attempts.values()]
        # Codes may come for a lesson that the class has never opened.
        self.title = assignment.title or next((it.title for it in self._works), assignment.notebook)

    def _claim(self, attempt: Attempt) -> tuple[int, ...]:
        """The grid shows each pupil's latest work that counts. Homework holds its class work."""
        is_used, is_homework = bool(attempt.work.events), attempt.source != "class"
        return attempt.pupil.label, is_used, self.counts(attempt), attempt.saved, is_homework

    def counts(self, attempt: Attempt) -> bool:
        """Nothing proves who made a code, so handed-in work counts only as homework."""
        return attempt.source == "class" or bool(self.assignment.homework and attempt.allowed)

    @cached_property
    def _scored(self) -> tuple[list[str], list[str]]:
        """The exercises, and the written questions at which anybody has been given a mark."""
        exercises, written = ([q.item.id for q in self.listed(k) if not q.old] for k in _SCORED)
        counting = list(filter(self.counts, self.every))
        return exercises, [
            q for q in written if any(it.marked("written", q).points is not None for it in counting)
        ]

    @property
    def out_of(self) -> int:
        """The same for everyone."""
        return len(self._scored[0]) + FULL_MARKS * len(self._scored[1])

    @cached_property
    def scores(self) -> dict[int, Score]:
        """By attempt."""
        return {attempt.id: self._score_of(attempt) for attempt in self.every}

    def _score_of(self, attempt: Attempt) -> Score:
        exercises, written = self._scored
        total = sum(map(attempt.earned, exercises)) + sum(attempt.points(q) or 0 for q in written)
        helped = sum(attempt.work.standing(name) == "helped" for name in exercises)
        return Score(total, self.out_of, helped)

    @cached_property
    def best(self) -> dict[int, Attempt]:
        """By pupil, the attempt that counts."""
        done = (it for it in self.every if it.work.events and self.counts(it))
        return {it.pupil.id: it for it in sorted(done, key=lambda it: self.scores[it.id].total)}

    def score(self, pupil: Pupil) -> Score | None:
        """None for work that is excused, or that is not done and still could be."""
        best = self.best.get(pupil.id)
        if pupil.id in self.excused or not (best or self.assignment.is_over):
            return None
        return self.scores[best.id] if best else Score(0, self.out_of, 0)

    def final_mark(self, pupil: Pupil) -> int | None:
        """None too while writing that is in the Out of has no mark, since the total may rise."""
        theirs = (it for it in self.every if it.pupil.id == pupil.id and self.counts(it))
        if any(it.awaits_mark(q) for it in theirs for q in self._scored[1]):
            return None
        return score.total if (score := self.score(pupil)) else None

    @cached_property
    def waiting(self) -> set[int]:
        """The pupils who have written words that have no mark."""
        names = [q.item.id for q in self.listed("written") if not q.old]
        return {
            it.pupil.id for it in self.every if self.counts(it) and any(map(it.awaits_mark, names))
        }

    @cached_property
    def _items(self) -> dict[Item, bool]:
        """Each part, and whether it is old. An old one stays only if somebody used it."""
        used = {(ITEM_KINDS[e.kind], e.item) for it in self.every for e in it.work.events}
        return {item: old for item, old in self._questions.items() if not old or item[:2] in used}

    def listed(self, kind: ItemKind) -> list[ListedQuestion]:
        """The parts of one kind, numbered as the pupils' cards are."""
        items = (item for item in self._items if item.kind == kind)
        letter = "" if kind == "exercise" else kind[0].upper()
        return [ListedQuestion(i, f"{letter}{n}", self._items[i]) for n, i in enumerate(items, 1)]

    @cached_property
    def questions(self) -> list[ListedQuestion]:
        """Those that earn marks."""
        return self.listed("exercise") + self.listed("written")

    @cached_property
    def stuck(self) -> dict[int, ListedQuestion]:
        """By pupil: an exercise with several wrong tries, and nothing solved since the last."""
        stuck, exercises = {}, self.listed("exercise")
        for pupil, attempt in self.attempts.items():
            work = attempt.work
            tried = [(tries, q) for q in exercises if (tries := work.tries(q.item.id))]
            for tries, question in sorted(tried, key=lambda pair: -pair[0][-1].at):
                if tries[-1].kind == "right":
                    break
                if len(tries) >= STUCK_AFTER and not question.old:
                    stuck[pupil] = question
                    break
        return stuck

    def standings(self, exercise: ListedQuestion) -> Counter[str]:
        """How many of those who opened the lesson stand each way."""
        return Counter(work.standing(exercise.item.id) for work in self._works)

    def mistakes(self, exercise: ListedQuestion) -> list[Mistake]:
        """The one that most pupils made is first, and answers with no known cause are last."""
        found: dict[str, Mistake] = {}
        for attempt in self.attempts.values():
            for event in attempt.work.tries(exercise.item.id):
                if event.kind == "wrong":
                    mistake = found.setdefault(event.detail, Mistake(event.detail, [], Counter()))
                    mistake.typed[event.text] += 1
                    if not mistake.attempts or mistake.attempts[-1] is not attempt:
                        mistake.attempts.append(attempt)
        return sorted(found.values(), key=lambda mistake: (not mistake.id, -len(mistake.attempts)))

    def guesses(self, prediction: ListedQuestion) -> dict[str, list[str]]:
        """Each pupil's words, by the option's id, or by the words themselves if they are free."""
        guesses = defaultdict(list)
        for work in self._works:
            if guess := work.guess(prediction.item.id):
                guesses[guess.detail or " ".join(guess.text.casefold().split())].append(guess.text)
        return guesses

    def tables(self, lab: ListedQuestion) -> list[list[Row]]:
        """The table of each pupil who has recorded a run."""
        return [table for work in self._works if (table := work.table(lab.item.id))]

    def games(self) -> list[tuple[Pupil, str]]:
        """The code of each finished game, with whose it is."""
        pupils = {pupil.id: pupil for pupil in self.pupils}
        in_work = (
            (it.pupil.id, e.text) for it in self.every for e in it.work.events if e.kind == "game"
        )
        return [(pupils[id], code) for id, code in dict.fromkeys([*in_work, *self._games])]


class ClassResults:
    """All that the book holds of one class, at one moment."""

    def __init__(self, book: ClassBook, class_id: int) -> None:
        with book.transaction(write=False):
            self.pupils = book.pupils.of(class_id)
            attempts, self.damaged = book.attempts.of(class_id)
            self.lessons = {
                it.id: LessonResults(
                    it,
                    book.assignments.questions(it.id),
                    self.pupils,
                    (attempt for attempt in attempts if attempt.assignment == it.id),
                    book.attempts.games(it.id)
                    + (book.rounds.whole_games(class_id) if it.lesson == _ON_LUCK else []),
                    book.assignments.excused(it.id),
                )
                for it in book.assignments.of(class_id)
            }


def _with_class_work(attempts: Sequence[Attempt]) -> Iterable[Attempt]:
    """Work at home on the same numbers carries on from class, with its wrong tries and its help."""
    in_class = {
        (it.pupil.id, seed_key(it.work.seed)): it for it in attempts if it.source == "class"
    }
    for attempt in attempts:
        begun = in_class.get((attempt.pupil.id, seed_key(attempt.work.seed)))
        if attempt.source == "class" or not begun:
            yield attempt
        else:
            work, marks = begun.work.merge(attempt.work), {**begun.marks, **attempt.marks}
            key, saved = begun.key | attempt.key, max(begun.saved, attempt.saved)
            yield attempt._replace(work=work, key=key, marks=marks, saved=saved)
