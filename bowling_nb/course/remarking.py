"""Marking earlier tries again: after a key has changed, or when nothing proves who marked them."""

from bowling_nb.course.events import Event, now
from bowling_nb.course.marking import Outcome
from bowling_nb.course.plan import Plan
from bowling_nb.course.questions import Exercise, Pick
from bowling_nb.course.slope import Slope
from bowling_nb.course.work import Work, seed_key


def verdict(exercise: Exercise, answer: Event) -> Outcome:
    """What an earlier try would get now. A nudge means that there is no telling."""
    if not isinstance(exercise, Pick):
        return exercise.mark(answer.text).kind
    if all(option.id != answer.detail for option in exercise.choices):
        return "nudge"
    return "right" if answer.detail == exercise.right.id else "wrong"


def correction(plan: Plan, work: Work, exercise: Exercise, answer: Event, trusted: bool) -> str:
    """What a try's mark must change to. It is empty if the mark stands."""
    found = verdict(exercise, answer)
    if found == "nudge":
        found = answer.kind if trusted else "wrong"  # type: ignore[assignment]
    if found == "wrong" and answer.kind == "right":
        # It may have been ticked under no name, or another spelling, and then merged into this.
        seeds = {"", seed_key(work.pupil)} - {seed_key(work.seed)}
        others = (plan.dealt_to(seed).exercise(answer.item, work) for seed in seeds)
        found = "right" if any(verdict(it, answer) == "right" for it in others) else found
    return "" if found == answer.kind else found


def remarked(plan: Plan, work: Work, trusted: bool) -> Work:
    """`work` with its marks true to `plan`. A slope goes by the runs that there were then."""
    plan, remarks = plan.dealt_to(work.seed), list[Event]()
    at = max([now(), *(event.at for event in work.events[-1:])])
    for name, make in plan.exercises.items():
        exercise = None
        for answer in work.marked(name):
            if isinstance(make, Slope):
                if trusted:
                    break
                exercise = plan.exercise(name, work.as_of(answer))
            exercise = exercise or plan.exercise(name)
            if changed := correction(plan, work, exercise, answer, trusted):
                remarks.append(Event(at := at + 1, "remarked", name, changed, str(answer.at)))
    return work.plus(remarks) if remarks else work
