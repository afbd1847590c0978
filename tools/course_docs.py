"""Write what docs/ takes from the lessons: `python -m tools.course_docs [LESSON...]`."""

import re
import sys
from pathlib import Path

from bowling_nb import lessons
from bowling_nb.course import sheets
from bowling_nb.course.plan import Plan
from bowling_nb.course.questions import Number
from bowling_nb.lessons import LESSONS, built_in
from tools.score_sheet import score_sheet

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"


def lesson_in(notebook: str) -> str:
    """The lesson's name in a notebook's: 05a_momentum holds "momentum"."""
    return notebook.partition("_")[2]


def teachers_page(notebook: str) -> Path:
    """Where the teacher's page for this notebook is."""
    name = lesson_in(notebook)
    return lessons.teachers_page(name) if name in LESSONS else DOCS / "first-game.md"


def fill(page: str, name: str, text: str) -> str:
    """`page` with `text` between its `<!-- name -->` and `<!-- /name -->`."""
    start, end = f"<!-- {name} -->", f"<!-- /{name} -->"
    before, _, rest = page.partition(start)
    _, found, after = rest.partition(end)
    if not found:
        raise ValueError(f"The page needs {start} and {end}.")
    return f"{before}{start}\n{text}\n{end}{after}"


def worked_answers(plan: Plan) -> str:
    """Each exercise with its answer, its working and the mistakes that it knows, as Markdown."""
    parts = ["These are the numbers on the printed sheet. The class board shows each pupil's own."]
    for number, name in enumerate(plan.exercises, 1):
        exercise = plan.exercise(name)
        lines = [f"- Answer: **{_literal(exercise.key)}**"]
        lines += [f"  - {_literal(step)}" for step in exercise.working.splitlines()]
        if isinstance(exercise, Number):
            lines += [
                f"- If they answer {exercise.write(value)}: {_literal(hint)}"
                for value, hint in exercise.mistakes
            ]
        parts += [f"**Exercise {number}.** {_literal(exercise.prompt)}", "\n".join(lines)]
    for question in plan.written.values():
        parts += [f"**Written.** {_literal(question.prompt)}", f"- {_literal(question.working)}"]
    return "\n\n".join(parts)


def guide_page(plan: Plan) -> dict[Path, str]:
    """A lesson's page of the guide, as it should be."""
    path = teachers_page(plan.notebook)
    return {path: fill(_read(path), "answers", worked_answers(plan))}


def printed_sheets() -> dict[Path, str]:
    """All of docs/print/, as it should be."""
    plans = _plans()
    pages: dict[str, str] = {f"{plan.notebook}.html": sheets.lesson_sheet(plan) for plan in plans}
    pages["score-sheet.html"] = score_sheet()
    pages["answer-key.html"] = sheets.page("Answer key", *map(sheets.answers, plans))
    return {DOCS / "print" / name: page for name, page in pages.items()}


def index() -> str:
    """The guide's table of lessons."""
    rows = [["Notebook", "Teacher's page", "To print"], ["---"] * 3]
    for notebook in sorted(path.stem for path in (ROOT / "notebooks").glob("0*.ipynb")):
        title = _read(teachers_page(notebook)).partition("\n")[0].removeprefix("# ")
        has_exercises = lesson_in(notebook) in LESSONS
        words, sheet = ("Exercises", notebook) if has_exercises else ("Score sheet", "score-sheet")
        rows.append(
            [
                f"[`{notebook}`](../notebooks/{notebook}.ipynb)",
                f"[{title}](../{teachers_page(notebook).relative_to(ROOT).as_posix()})",
                f"[{words}](print/{sheet}.html)",
            ]
        )
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def guide() -> dict[Path, str]:
    """The teacher's guide, as it should be."""
    path = DOCS / "teaching.md"
    return {path: fill(_read(path), "lessons", index())}


def main(names: list[str]) -> None:
    """Bring these lessons' pages up to date, or with no names, all that is generated."""
    for name in names or LESSONS:
        _write(guide_page(built_in(name)))
    if not names:
        _write(printed_sheets() | guide())


def _plans() -> list[Plan]:
    return [built_in(name) for name in LESSONS]


def _literal(text: str) -> str:
    return re.sub(r"[\\*_`<$\[]", r"\\\g<0>", text)


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _write(pages: dict[Path, str]) -> None:
    for path, text in pages.items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
