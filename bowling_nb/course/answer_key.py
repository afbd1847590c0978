"""One pupil's questions as their teacher sees them. This is never sent to a pupil's browser."""

from typing import TypedDict

from bowling_nb.course.plan import Plan
from bowling_nb.course.questions import Exercise, Pick
from bowling_nb.course.work import Work


class KeyEntry(TypedDict, total=False):
    prompt: str
    key: str  # An exercise's answer, what a good written answer says, or a prediction's outcome.
    hints: dict[str, str]  # By the id of each mistake: the `detail` of a wrong try.
    options: dict[str, str]  # The words of each, by its id.


AnswerKey = dict[str, KeyEntry]  # By "KIND:ID", such as "exercise:total".


def answer_key(plan: Plan, work: Work, dealt: dict[str, Exercise] | None = None) -> AnswerKey:
    """The parts of `work` that `plan` has, with that pupil's numbers. Some may be `dealt`."""
    plan, entries = plan.dealt_to(work.seed), AnswerKey()
    for kind, name, *_ in work.items:
        if kind == "exercise" and name in plan.exercises:
            exercise = (dealt or {}).get(name) or plan.exercise(name, work)
            entry = KeyEntry(prompt=exercise.prompt, key="", hints=exercise.hints)
            if isinstance(exercise, Pick):
                entry["key"] = exercise.right.words
                entry["options"] = {option.id: option.words for option in exercise.choices}
            elif not exercise.not_ready:
                entry["key"] = exercise.key
        elif kind == "written" and name in plan.written:
            written = plan.written[name]
            entry = KeyEntry(prompt=written.prompt, key=written.working)
        elif kind == "prediction" and name in plan.predictions:
            prediction = plan.predictions[name]
            options = {option.id: option.words for option in prediction.choices}
            entry = KeyEntry(prompt=prediction.prompt, key=prediction.outcome, options=options)
        else:
            continue
        entries[f"{kind}:{name}"] = entry
    return entries
