"""Marks as a spreadsheet: a row for each pupil. docs/class-board.md gives the columns."""

from collections.abc import Sequence

from bowling_nb.classbook.class_list import holds_name
from bowling_nb.classbook.names import Names
from bowling_nb.classbook.records import Class, Pupil
from bowling_nb.classbook.results import LessonResults, ListedQuestion
from bowling_nb.spreadsheets.writing import Cell, Sheet


def gradebook(lessons: Sequence[LessonResults], pupils: Sequence[Pupil], names: Names) -> Sheet:
    """Every question, for the attempt that counts. Work that has no score yet is blank."""
    several = len(lessons) > 1
    headings: list[Cell] = ["Name", "Total", "Out of", "Solved with help"]
    for lesson in lessons:
        start = f"{lesson.title} | " if several else ""
        headings += [f"{start}Total", f"{start}Out of"] if several else []
        for question in lesson.questions:
            second = "tries" if question.item.kind == "exercise" else "answer"
            title = f"{start}{question.number}. {question.title}"
            headings += [f"{title}: mark", f"{title}: {second}"]
    sheet = [headings]
    for pupil in names.in_order(pupils):
        scores = [lesson.score(pupil) for lesson in lessons]
        totals = [sum(figures) for figures in zip(*filter(None, scores), strict=True)]
        row: list[Cell] = [names.of(pupil), *(totals or [None, None, None])]
        for lesson, score in zip(lessons, scores, strict=True):
            if several:
                row += score[:2] if score else (None, None)
            for question in lesson.questions:
                row += _marked(lesson, pupil, question, names) if score else (None, None)
        sheet.append(row)
    return sheet


def for_school(group: Class, lessons: Sequence[LessonResults], pupils: Sequence[Pupil]) -> Sheet:
    """The class list's own columns and order, with one more column for each assignment."""
    headings = group.columns or ["Name"]
    naming = next(filter(holds_name, headings), headings[0])
    sheet: Sheet = [[*headings, *(lesson.title for lesson in lessons)]]
    if headings[:2] == ["Student", "ID"]:  # Canvas takes a new assignment's Out of from this row.
        blanks = [None] * (len(headings) - 1)
        sheet.append(["Points Possible", *blanks, *(lesson.out_of for lesson in lessons)])
    for pupil in sorted(pupils, key=lambda pupil: (pupil.place is None, pupil.place, pupil.label)):
        known = pupil.known_as if naming in pupil.known_as else {naming: pupil.name}
        sheet.append([*map(known.get, headings), *(it.final_mark(pupil) for it in lessons)])
    return sheet


def _marked(
    lesson: LessonResults, pupil: Pupil, question: ListedQuestion, names: Names
) -> tuple[Cell, Cell]:
    """An old question shows what was done, and has no mark."""
    attempt, name = lesson.best.get(pupil.id), question.item.id
    if question.item.kind == "written":
        words = names.within(attempt.work.written(name)) if attempt else ""
        return attempt.points(name) if attempt and not question.old else None, words or None
    tries = len(attempt.work.tries(name)) if attempt else 0
    if question.old:
        return None, tries or None
    return int(bool(attempt and attempt.earned(name))), tries
