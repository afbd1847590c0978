"""Write what docs/ takes from the lessons: `python -m tools.course_docs [LESSON...]`."""

import re
import sys
from pathlib import Path

from bowling_nb.classroom.course import Plan, lesson_names
from bowling_nb.classroom.questions import Number

DOCS = Path(__file__).parent.parent / "docs"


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
    parts = ["These are the numbers for a blank `pupil`, and on the printed sheet."]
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
    return "\n\n".join(parts)


def guide_page(plan: Plan) -> dict[Path, str]:
    """A lesson's page of the guide, as it should be."""
    path = DOCS / "lessons" / f"{plan.notebook}.md"
    return {path: fill(path.read_text(encoding="utf-8"), "answers", worked_answers(plan))}


def _literal(text: str) -> str:
    return re.sub(r"[\\*_`<$\[]", r"\\\g<0>", text)


def main(names: list[str]) -> None:
    """Bring these lessons' pages up to date, or with no names, all of them."""
    for name in names or lesson_names():
        for path, text in guide_page(Plan(name)).items():
            path.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
