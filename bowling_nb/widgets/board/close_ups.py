"""What a press on the grid opens: one pupil's tries, or one question's answers."""

import json
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from markupsafe import Markup

from bowling_nb.classbook.names import Names
from bowling_nb.classbook.records import Attempt, Pupil
from bowling_nb.classbook.results import LessonResults, ListedQuestion, Mistake
from bowling_nb.course.answer_key import KeyEntry
from bowling_nb.course.feedback import FULL_MARKS, Marked
from bowling_nb.drawing.html import each, join, note, tag
from bowling_nb.widgets.base.controls import button, row
from bowling_nb.widgets.board import answer_keys
from bowling_nb.widgets.board.grid import STANDINGS, pupil_link, shares, sign
from bowling_nb.words import counted

LONGEST_COMMENT = 500
_MOST_ANSWERS = 6  # For one mistake.
_MOST_NAMES = 12
_MOST_TRIES = 30
_words, _quote = partial(tag, "p.bn-words"), partial(tag, "blockquote", dir="auto")


def of_pupil(
    lesson: LessonResults, pupil: Pupil, names: Names, first: str, is_live: bool
) -> Markup:
    """Their own numbers, tries and key for each question, starting with the one keyed `first`."""
    top = _top(names.of(pupil))
    attempts = [it for it in lesson.every if it.pupil.id == pupil.id]
    if is_live:
        excuse = button("excuse", "Excused", pupil.id, aria_pressed=pupil.id in lesson.excused)
        may_retake = attempts or lesson.assignment.state == "closed"
        top += row(excuse, button("retake", "Retake", pupil.id) if may_retake else "")
    if not attempts:
        return top + note("They have not started this lesson.")
    questions = sorted(
        [*lesson.questions, *lesson.listed("prediction")], key=lambda q: q.key != first
    )
    for attempt in sorted(attempts, key=lambda it: it is not lesson.attempts[pupil.id]):
        if len(attempts) > 1 or (is_live and attempt.source != "class"):
            top += _about(lesson, attempt)
        asked = {item[:2] for item in attempt.work.items}
        top += join(_answered(attempt, q, names, is_live) for q in questions if q.item[:2] in asked)
    return top


def _top(title: str) -> Markup:
    return tag("div.bn-top-line", tag("h3", tag("bdi", title)), button("shut", "Close"))


def _about(lesson: LessonResults, attempt: Attempt) -> Markup:
    where = "in class" if attempt.source == "class" else "handed in"
    heading = tag("h3", f"Attempt {attempt.number}, {where}: {lesson.scores[attempt.id]}")
    if lesson.best.get(attempt.pupil.id) is attempt:
        return heading + note("This is the one that counts.")
    if lesson.counts(attempt):
        return heading
    if not lesson.assignment.homework:
        return heading + note("It does not count, since this lesson is not set as homework.")
    why = note("It does not count, since it has a second set of numbers.")
    return heading + row(why, button("allow", "Let it count", attempt.id))


def _answered(attempt: Attempt, question: ListedQuestion, names: Names, is_live: bool) -> Markup:
    work, name, entry = attempt.work, question.item.id, answer_keys.entry(attempt, question)
    heading, key = _heading(question, entry), ""
    if question.item.kind == "exercise":
        standing, tries = work.standing(name), work.tries(name)
        said = [
            Markup("{} <bdi>{}</bdi> <small>{}</small>").format(
                "✓" if event.kind == "right" else "✗",
                names.within(event.text),
                entry.get("hints", {}).get(event.detail, "") if event.kind == "wrong" else "",
            )
            for event in tries[-_MOST_TRIES:]
        ]
        words = STANDINGS[standing][1].capitalize()
        if standing == "wrong" and work.of(name, "help"):
            words = "Wrong so far, and has seen the working"
        elif standing == "later" and not attempt.earned(name):
            words = "Right at a later choice, which earns no mark"
        body = tag("p", sign(standing, len(tries)), words)
        body += tag("ol", each(Markup("<li>{}</li>"), said), start=len(tries) - len(said) + 1)
        key = entry.get("key", "")
        body += _comment([attempt], question, names) if is_live and tries else ""
    elif question.item.kind == "written":
        body = _written(attempt, question, names, "", is_live)
    else:
        guess, heading = work.guess(name), "Prediction"
        body = _quote(names.within(guess.text)) if guess else note("No guess.")
        entry = {"prompt": question.title} | entry
    key = key and tag("p", "Key: ", tag("b", key))
    return tag("section", tag("h4", heading), _words(entry.get("prompt", "")), key, body)


def of_question(
    lesson: LessonResults,
    question: ListedQuestion,
    names: Names,
    order: dict[int, None],
    is_live: bool,
) -> Markup:
    """The key is folded away, since this may be on the projector. New answers join `order`."""
    entry = answer_keys.sample(lesson, question)
    top = _top(_heading(question, entry)) + _words(entry.get("prompt", ""))
    if question.item.kind == "written":
        wrote = {
            it.id: it
            for it in lesson.every
            if lesson.counts(it) and it.work.written(question.item.id)
        }
        pupils = [pupil.id for pupil in names.in_order(lesson.pupils)]
        order |= dict.fromkeys(sorted(wrote, key=lambda id: pupils.index(wrote[id].pupil.id)))
        shown = (wrote[id] for id in order if id in wrote)
        answers = join(
            _written(it, question, names, pupil_link(it.pupil, names), is_live) for it in shown
        )
        top += folded("What a good answer says", entry.get("key", ""), question)
        keys = note("The keys 0, 1 and 2 give a mark and move on. C starts a comment.")
        return top + (keys + answers if answers else note("Nobody has written an answer yet."))
    standings = lesson.standings(question)
    counts = (f"{standings[s]} {words}" for s, (_, words) in STANDINGS.items() if standings[s])
    mistakes = [_mistake(it, question, names, is_live) for it in lesson.mistakes(question)]
    if entry:
        top += note("Each pupil may have other numbers.")
    top += folded("Show the key", entry.get("key", ""), question)
    top += shares(standings) + note(", ".join(counts) + ".")
    title = "Wrong answers, by mistake" if mistakes else "No wrong answers"
    return top + tag("h3", title) + join(mistakes)


def _heading(question: ListedQuestion, entry: KeyEntry) -> str:
    """A title that is only the start of the prompt is not said twice."""
    start = question.item.title.partition("…")[0]
    if start and entry.get("prompt", "").startswith(start) and not question.old:
        return f"Question {question.number}"
    return f"{question.number}. {question.title}"


def folded(summary: str, words: str, question: ListedQuestion) -> Markup:
    details = tag("details", tag("summary", summary), _words(words), data_key=question.key)
    return details if words else Markup()


def _mistake(mistake: Mistake, question: ListedQuestion, names: Names, is_live: bool) -> Markup:
    hint = answer_keys.entry(mistake.attempts[0], question).get("hints", {}).get(mistake.id, "")
    typed: list[str] = [
        Markup("<bdi>{}</bdi> <small>{}</small>").format(
            names.within(text), f"({n} pupils)" if n > 1 else ""
        )
        for text, n in mistake.typed.most_common(_MOST_ANSWERS)
    ]
    if len(mistake.typed) > _MOST_ANSWERS:
        typed.append("…")
    pupils = names.in_order(attempt.pupil for attempt in mistake.attempts)
    links: list[str] = [pupil_link(pupil, names) for pupil in pupils[:_MOST_NAMES]]
    if len(pupils) > _MOST_NAMES:
        links.append(f"{len(pupils) - _MOST_NAMES} more")
    who = counted(len(pupils), "pupil")
    return tag(
        "section",
        tag("h4", who if mistake.id else f"{who}: no known mistake"),
        hint and _words(f"Hint given: {hint}"),
        tag("ul.bn-chips", each(Markup("<li>{}</li>"), typed)),
        note(join(links, ", ")),
        _comment(mistake.attempts, question, names) if is_live else "",
        data_key=mistake.id,
    )


def answer_id(attempt: Attempt, question: str) -> str:
    """Which answer a mark is for. It holds no name, since a browser stores it."""
    return f"{attempt.id} {attempt.work.started} {question}"


def _comment(attempts: Sequence[Attempt], question: ListedQuestion, names: Names) -> Markup:
    """A box for those who have no comment, and one for each comment that some of them have."""
    sharing = defaultdict[str, list[Attempt]](list)
    for attempt in attempts:
        sharing[attempt.marks.get(question.key, Marked()).comment].append(attempt)
    box = Markup(
        '<input type="text" data-comment="{0}" value="{1}" maxlength="{2}" aria-label="{3}" '
        'placeholder="{3}" title="{3}"{4}>'
    )
    return join(
        box.format(
            json.dumps([answer_id(attempt, question.key) for attempt in group]),
            names.within(words),
            LONGEST_COMMENT,
            f"Comment to {counted(len(group), 'pupil') if group[1:] else names.of(group[0].pupil)}",
            "" if names.within(words) == words else " readonly",
        )
        for words, group in sharing.items()
    )


def _written(
    attempt: Attempt, question: ListedQuestion, names: Names, author: str, is_live: bool
) -> Markup:
    """An answer under its marks. A second press on a mark takes it away."""
    name = question.item.id
    if not (words := attempt.work.written(name)).strip():
        return note("Nothing written.")
    seen = {"answer": answer_id(attempt, question.key), "at": attempt.work.written_at(name)}
    points, before = attempt.points(name), attempt.marked("written", name).points
    marks = (
        button("mark", n, n, data_details=json.dumps(seen), aria_pressed=n == points)
        for n in range(FULL_MARKS + 1)
    )
    remarks = {
        f"Attempt {attempt.number}.": attempt.number > 1,
        "Handed in.": is_live and attempt.source != "class",
        f"Changed since you gave it {before}.": points != before,
    }
    about = tag("small", " ".join(remark for remark, holds in remarks.items() if holds))
    label = f"Mark for {names.of(attempt.pupil)}"
    marker = tag("span", "Mark ", *marks, role="group", aria_label=label)
    top = tag("div.bn-top-line", tag("span", author, " ", about), marker)
    comment = _comment([attempt], question, names) if is_live else ""
    parts = top, _quote(names.within(words)), comment
    return tag("div.bn-answer", *parts, data_key=attempt.id, data_waits=points is None, tabindex=-1)
