"""One pupil at one lesson: the questions as dealt, and the work as it grows and is saved."""

import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from threading import RLock
from typing import Protocol

from bowling_nb.course.answer_key import AnswerKey, answer_key
from bowling_nb.course.events import (
    ITEM_KINDS,
    Draft,
    Event,
    EventKind,
    Item,
    ItemKind,
    Row,
    now,
    text_of,
)
from bowling_nb.course.feedback import Marked
from bowling_nb.course.marking import Mark
from bowling_nb.course.plan import Plan
from bowling_nb.course.questions import Exercise, Pick
from bowling_nb.course.remarking import correction, verdict
from bowling_nb.course.slope import Slope
from bowling_nb.course.work import Work, seed_key
from bowling_nb.errors import BowlingError, quote

TRIES_BEFORE_HELP = 3
MOST_EVENTS = 2000
_LONGEST_CHOICE = 60  # Of an option's words, which only label its id.


class Store(Protocol):
    """Somewhere that outlasts the kernel."""

    def keep(self, work: Work) -> Work:
        """Merge `work` with what is kept of it, and return the whole."""


class LessonSession:
    """Every change goes to the store, and then to the listeners, before its caller hears of it."""

    def __init__(self, plan: Plan, as_asked: bool = False) -> None:
        """The parts keep the plan's order, or with `as_asked` that in which they are listed."""
        self.plan, self._as_asked = plan, as_asked
        self.work = self._blank(plan.pupil)
        self.store: Store | None = None
        self.trouble = ""  # Why the store failed, for as long as it does.
        self._listeners: list[Callable[[], None]] = []
        self.permit: Callable[[Event], None] = lambda event: None  # It may refuse a change.
        self.feedback: Mapping[str, Marked] = {}  # The teacher's, by "KIND:ID".
        self.lock = RLock()  # ipykernel 7 may serve each browser tab on its own thread.
        self._outline: dict[tuple[ItemKind, str], Item] = {}
        self._dealt: dict[str, Exercise] = {}
        self._spell = secrets.token_hex(3)  # Of the words that code writes.
        self._checked: dict[int, Exercise] = {}  # By a try's time: the key that it is true to.
        self._clock = 0

    def exercise(self, name: str, work: Work | None = None) -> Exercise:
        """An exercise, with this pupil's numbers."""
        if isinstance(self.plan.exercises.get(name), Slope):  # It changes with the table.
            return self.plan.exercise(name, work or self.work)
        if name not in self._dealt:
            self._dealt[name] = self.plan.exercise(name)
        return self._dealt[name]

    def answer_key(self, work: Work) -> AnswerKey:
        """The questions of this session's `work`, for the teacher."""
        return answer_key(self.plan, work, self._dealt)

    def number_of(self, exercise: str) -> int:
        """Its place among the exercises, from 1."""
        return [name for kind, name in self._outline if kind == "exercise"].index(exercise) + 1

    def lists(self, kind: ItemKind, name: str) -> bool:
        """Is this part of the lesson?"""
        return (kind, name) in self._outline

    def outline(self, items: Iterable[Item], plan: Plan | None = None) -> None:
        """Add these to the lesson's parts. A new `plan` may also have changed or dropped some."""
        outline = self._outline | {(item.kind, item.id): item for item in items}
        if plan is not None:
            dropped = {item[:2] for item in self.plan.items} - {item[:2] for item in plan.items}
            outline = {key: item for key, item in outline.items() if key not in dropped}
            same = [n for n in self._dealt if plan.exercises.get(n) is self.plan.exercises[n]]
            self.plan, self._dealt = plan, {name: self._dealt[name] for name in same}
        if not self._as_asked:
            planned = [item[:2] for item in self.plan.items if item[:2] in outline]
            outline = {key: outline[key] for key in [*planned, *outline]}
        if plan is not None or outline != self._outline:
            self._outline = outline
            # A page lists its parts one by one, and all its cards hear of them with the work panel.
            self._change(self._listing(self.work), tell=not self._as_asked)

    def start(self, pupil: str) -> None:
        """Begin as this pupil. What was done before any name was given becomes theirs."""
        pupil = self.plan.dealt_to(pupil).pupil
        if self.work.is_by(pupil):
            self._change(self.work)
        elif not self.work.pupil and any(e.kind in ("right", "wrong") for e in self.work.events):
            self.rename(pupil)
        else:
            carried = () if self.work.pupil else self.work.events
            self._change(self._listing(self._blank(pupil).plus(carried, self.work.items)))

    def rename(self, pupil: str) -> None:
        """Change the name, and none of the numbers."""
        self._change(self.work.named(self.plan.dealt_to(pupil).pupil, self._tick()))

    def is_taken(self, pupil: str) -> bool:
        """Does the store hold somebody else's work in this lesson under this name?"""
        if self.store is None or self.trouble or self.work.is_by(pupil):
            return False
        kept = self.store.keep(self._blank(pupil))
        return bool(kept.events) and kept.started != self.work.started

    def resume(self, work: Work) -> None:
        """Take in an earlier copy of this pupil's work, or else carry on as its pupil."""
        if work.lesson == self.work.lesson and not self.work.is_by(work.pupil):
            self.start(work.pupil)
        self._change(self._listing(self.work.merge(work)))

    def recheck(self, work: Work) -> None:
        """Take in a copy that a pupil could have altered: only their own, and marked afresh."""
        self.work.merge(work)
        if seed_key(work.seed) != seed_key(self.work.seed):
            raise BowlingError(f"This work has the numbers of {quote(work.seed)}, and not yours.")
        events = [e for e in work.events if self.lists(ITEM_KINDS[e.kind], e.item)]
        known = self.work.plus(e for e in events if e.kind not in ("right", "remarked"))
        claimed = known.plus(e for e in events if e.kind == "right")
        # A tick cannot be dated back to before the tries that are known.
        ticks = [
            tick._replace(
                at=max([tick.at, *(e.at + 1 for e in self.work.of(tick.item, "wrong", "help"))])
            )
            for tick in events
            if tick.kind == "right" and verdict(self.exercise(tick.item, claimed), tick) == "right"
        ]
        self._change(self._within_limit(known.plus(ticks)))

    def answer(self, name: str, typed: str) -> Mark:
        """Mark a try at an exercise."""
        exercise = self.exercise(name)
        mark = exercise.mark(typed)
        if mark.kind != "nudge":
            chosen = exercise.find(typed) if isinstance(exercise, Pick) else None
            said = (chosen.words[:_LONGEST_CHOICE], chosen.id) if chosen else None
            text, detail = said or (typed.strip(), mark.mistake)
            alike = (e for e in self.work.marked(name) if not chosen or e.detail == detail)
            if not any((e.kind, e.text) == (mark.kind, text) for e in alike):
                self._add(mark.kind, name, text, detail)
        if mark.kind == "right" and self.work.guess(settled := self.plan.settles.get(name, "")):
            self.settle(settled)
        return mark

    def guess(self, name: str, words: str, option: str = "") -> None:
        """Keep a prediction, unless its experiment has run."""
        last = self.work.guess(name)
        if last is None or (last.text, last.detail) != (words, option):
            if self.work.of(name, "settled"):
                raise BowlingError("The experiment has run, so your guess cannot change now.")
            self._add("guess", name, words, option)

    def settle(self, prediction: str) -> None:
        """Its experiment has run."""
        if self.lists("prediction", prediction) and not self.work.of(prediction, "settled"):
            self._add("settled", prediction)

    def show_working(self, exercise: str) -> None:
        """Note that the working was asked for."""
        self._add("help", exercise)

    def write(self, name: str, words: str, draft: Draft | None = None) -> None:
        """Keep written words. They replace those that they grew from, which by default is all."""
        draft = draft or Draft(self._spell, self._tick(), self.work.written_at(name))
        if words != self.work.written(name):
            self._add("wrote", name, words, draft.detail)

    def record(self, name: str, table: Sequence[Row], request: str = "") -> None:
        """Make the work's table the same as a lab's. A `request` adds or removes one run."""
        fresh, gone = [text_of(row) for row in table], []
        for event in self.work.rows(name):
            if event.text in fresh:
                fresh.remove(event.text)
            else:
                gone.append(Event(self._tick(), "removed", name, request, str(event.at)))
        if gone or fresh:
            self._extend([*gone, *(Event(self._tick(), "row", name, it, request) for it in fresh)])

    def has_recorded(self, name: str, request: str) -> bool:
        """Has this request changed the lab's table already?"""
        done = (
            e.detail if e.kind == "row" else e.text for e in self.work.of(name, "row", "removed")
        )
        return bool(request) and request in done

    def finish(self, name: str, code: str) -> None:
        """Keep a finished game."""
        self._add("game", name, code)

    def listen(self, listener: Callable[[], None], until: ExitStack) -> None:
        """Call `listener` after each change, for as long as `until` is open."""
        self._listeners.append(listener)
        until.callback(self._listeners.remove, listener)

    def tell(self) -> None:
        """Have every listener look again."""
        for listener in list(self._listeners):
            listener()

    def _remarks(self) -> Iterator[Event]:
        """For the tries that a changed key marks otherwise. A slope stands as it was measured."""
        for name, make in self.plan.exercises.items():
            if isinstance(make, Slope) or not self.lists("exercise", name):
                continue
            for answer in self.work.marked(name):
                # Only once for each key, or two tabs with different keys would never stop.
                if self._checked.get(answer.at) is (exercise := self.exercise(name)):
                    continue
                self._checked[answer.at] = exercise
                if changed := correction(self.plan, self.work, exercise, answer, trusted=True):
                    yield Event(self._tick(), "remarked", name, changed, str(answer.at))

    def _blank(self, pupil: str) -> Work:
        return Work(self.plan.name, self.plan.title, pupil, now(), pupil)

    def _listing(self, work: Work) -> Work:
        """`work` with this session's parts as its current ones. Unchanged if they are already."""
        items = [item._replace(place=n) for n, item in enumerate(self._outline.values())]
        newest = max((item.listed for item in work.items), default=0)
        if items == [item._replace(listed=0) for item in work.items if item.listed == newest]:
            return work
        at = max(now(), newest + 1)
        return replace(work, title=self.plan.title).plus((), (i._replace(listed=at) for i in items))

    def _tick(self) -> int:
        """Now, but later than every event so far, even one from a computer whose clock is fast."""
        latest = max([self._clock, self.work.renamed, *(e.at for e in self.work.events[-1:])])
        self._clock = max(now(), latest + 1)
        return self._clock

    def _add(self, kind: EventKind, item: str, text: str = "", detail: str = "") -> None:
        text = text.encode(errors="replace").decode()
        self._extend([Event(self._tick(), kind, item, text, detail)])

    def _extend(self, events: Sequence[Event]) -> None:
        if not self.lists(ITEM_KINDS[events[0].kind], events[0].item):
            raise BowlingError("This question has been dropped from the lesson.")
        self.permit(events[0])
        with self.lock:
            self._change(self._within_limit(self._listing(self.work).plus(events)))

    def _within_limit(self, work: Work) -> Work:
        if len(work.events) > max(MOST_EVENTS, len(self.work.events)):
            raise BowlingError(f"This work is full: it holds {MOST_EVENTS:,} tries and runs.")
        return work

    def _change(self, work: Work, tell: bool = True) -> None:
        with self.lock:
            try:
                self.work, self.trouble = self.store.keep(work) if self.store else work, ""
            except BowlingError as error:
                self.work, self.trouble = work, str(error)
            if self.work.seed != self.plan.pupil:
                self.plan, self._dealt = self.plan.dealt_to(self.work.seed), {}
            if remarks := list(self._remarks()):
                self._change(self.work.plus(remarks), tell=False)
        if tell:
            self.tell()
