"""The course's files, and the accounting of every number in their prose."""

import doctest
import re
from pathlib import Path

import nbformat

from bowling_nb import lessons
from tools.course_docs import lesson_in, teachers_page

ROOT = Path(__file__).parents[2]
NOTEBOOKS = sorted(path.stem for path in (ROOT / "notebooks").glob("0*.ipynb"))
LESSONS = [stem for stem in NOTEBOOKS if lesson_in(stem) in lessons.LESSONS]

# Digits that state nothing about bowling, or that another test checks.
_NOT_FIGURES = [
    r"(?s)<!-- (\w+) -->.*?<!-- /\1 -->",  # Generated.
    r"(?s)```pycon.*?```",  # Doctests.
    r"\[Lesson \d[ab]?: [^\]]*\]",  # A link's words are compared with its lesson's title.
    r"\]\([^)]*\)",
    r"(?m)^\s*\d+\. ",
    r"(?i)\b(lesson|step|exercise|player|part|claim)s? \d\d?[ab]?\b((, | and | to )\d\d?\b)*",
    r"\b(\d|HS[A-Z]?)[.-][A-Z]{1,3}\d?[.-][A-Z\d.]*\d",  # Curriculum standards.
    r"_\{?\d\}?|\^\{?2\}?(?!\d)|\\[td]?frac(12|\{1\}\{2\})",  # Subscripts, squares and halves.
]
_TIMING = re.compile(r"(?s)## Timing.*?(?=\n## )")
_MINUTES = re.compile(r"(?m)^\| *(\d+) *\|")


def read(stem):
    return nbformat.read(ROOT / "notebooks" / f"{stem}.ipynb", as_version=4)


def sources(stem, kind):
    return [cell.source for cell in read(stem).cells if cell.cell_type == kind]


def guide(stem):
    return teachers_page(stem).read_text(encoding="utf-8")


def solution(lesson, task):
    """The name and the source of the function that solves a task on the teacher's page."""
    page = lessons.teachers_page(lesson).read_text(encoding="utf-8")
    name = re.search(rf'\.check\("{task}", (\w+)\)', page)[1]
    examples = (example.source for example in doctest.DocTestParser().get_examples(page))
    return name, next(source for source in examples if source.startswith(f"def {name}("))


def periods(page):
    """The minutes of each period. A row with none stands between two periods."""
    parts = _TIMING.search(page)[0].split("\n| | ")
    return [sum(map(int, _MINUTES.findall(part))) for part in parts]


def prose(stem):
    """The notebook's Markdown and its page of the guide, less the timing table's minutes."""
    page = _TIMING.sub(lambda table: _MINUTES.sub("|", table[0]), guide(stem))
    return "\n".join([*sources(stem, "markdown"), page])


def audit(text, phrases):
    """The phrases that `text` lacks, and the lines of it that hold a number no phrase covers."""
    covered, missing = set(), []
    for pattern in _NOT_FIGURES:
        covered.update(at for found in re.finditer(pattern, text) for at in range(*found.span()))
    for phrase in map(str, phrases):
        # Whole numbers only: 48 is not to be found in 148, 0.48 or 48.5.
        pattern = rf"(?<!\d)(?<!\d[.,]){re.escape(phrase)}(?![.,]?\d)"
        spans = [found.span() for found in re.finditer(pattern, text)]
        covered.update(at for span in spans for at in range(*span))
        missing += [phrase] * (not spans)
    loose = [
        f"{found[0]} in …{text[max(0, found.start() - 30) : found.end() + 30]!r}…"
        for found in re.finditer(r"[0-9]+([.,][0-9]+)*", text)
        if not covered.issuperset(range(*found.span()))
    ]
    return missing, loose
