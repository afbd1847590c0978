"""What must hold for every notebook. Run one lesson's share with `-k scoring`."""

import re
from importlib import import_module

import nbformat
import pytest
from nbclient import NotebookClient

from bowling_nb import lessons
from bowling_nb.course.slope import Slope
from bowling_nb.lessons import built_in
from tests.lessons.course import (
    LESSONS,
    NOTEBOOKS,
    audit,
    guide,
    periods,
    prose,
    read,
    solution,
    sources,
)
from tools import course_docs
from tools.course_docs import lesson_in

every_notebook = pytest.mark.parametrize("stem", NOTEBOOKS)
every_lesson = pytest.mark.parametrize("stem", LESSONS)

# A widget's failure is logged and not raised. This sends the log to the cell, to be seen.
SHOW_LOG = "import logging, sys; logging.basicConfig(stream=sys.stderr, force=True)"
WIDGET = "application/vnd.jupyter.widget-view+json"
LONGEST_CELL = 16


def run(cells, folder):
    """Run code cells in a new kernel, check that nothing complained, and return all their HTML."""
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, [SHOW_LOG, *cells])])
    resources = {"metadata": {"path": str(folder)}}
    NotebookClient(notebook, timeout=120, resources=resources, store_widget_state=False).execute()
    outputs = [output for cell in notebook.cells for output in cell.outputs]
    assert [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"] == []
    assert any(WIDGET in output.get("data", {}) for output in outputs)
    assert list(folder.iterdir()) == [], "Run All should leave no files behind"
    pages = "".join(output.get("data", {}).get("text/html", "") for output in outputs)
    return re.sub(r"(?s)<style>.*?</style>", "", pages)


def called(method, stem):
    return re.findall(rf'lesson\.{method}\(\s*"(\w+)"', "\n".join(sources(stem, "code")))


def solve(cell, plan):
    def guess(name):
        return next((option.words for option in plan.predictions[name].choices), "a guess")

    def key(name):  # From the kernel, where a slope depends on the table.
        return '"Words."' if name in plan.written else f"lesson._session.exercise({name!r}).key"

    def check(task):
        name, source = solution(plan.name, task)
        return f'{source}\nlesson.check("{task}", {name}'

    answers = {
        r'(lesson\.ask\("(\w+)")': lambda m: f"{m[1]}, answer={key(m[2])}",
        r'(lesson\.predict\("(\w+)")': lambda m: f"{m[1]}, answer={guess(m[2])!r}",
        r'lesson\.check\("(\w+)", \w+': lambda m: check(m[1]),
    }
    for pattern, answer in answers.items():
        cell = re.sub(pattern, answer, cell)
    return cell


def test_every_lesson_has_its_notebook():
    assert ["00_play", *sorted(built_in(name).notebook for name in lessons.LESSONS)] == NOTEBOOKS


@every_notebook
def test_runs_blank_and_gives_nothing_away(stem, tmp_path):
    shown = run(sources(stem, "code"), tmp_path)
    assert shown.count('data-verdict="open"') == len(called("ask", stem) + called("predict", stem))
    assert 'data-verdict="right"' not in shown
    assert 'class="bn-working"' not in shown
    assert "✗" not in shown
    assert "solved 0" not in shown, "A saved notebook would go on saying so"


@every_lesson
def test_runs_solved_backwards_and_then_again(stem, tmp_path):
    plan = built_in(lesson_in(stem))
    first, *rest = (solve(cell, plan) for cell in sources(stem, "code"))
    setting = {"guide_line": "power = n / 5", "hook": "release = Release(4 + n, 0, angle=0)"}.get(
        plan.name, "speed = 4 + n"
    )
    measure = f"\nfor n in range(5): lab.{setting}; lab.revealed = True; lab.record()"
    rest = [cell + measure * ("measuring_error" in cell) for cell in rest]
    timed = "\nlab.times = f'0 0\\n1 2\\n2 3.5\\n3 4.{len(lab.table)}'; lab.record()"
    rest = [cell + timed * ("bn.video_lab()" in cell) for cell in rest]
    shown = run([first, *reversed(rest), *rest], tmp_path)
    # Backwards, a slope is asked before its runs are recorded.
    measured = sum(isinstance(make, Slope) for make in plan.exercises.values())
    parts = 2 * (len(plan.exercises) + len(plan.tasks)) - measured
    assert shown.count('data-verdict="right"') == parts
    assert f"solved {len(plan.exercises)} of {len(plan.exercises)} exercises" in shown


@every_notebook
def test_is_committed_clean(stem):
    notebook = read(stem)
    nbformat.validate(notebook)
    assert notebook.metadata.kernelspec.name == "python3"
    assert "widgets" not in notebook.metadata
    for cell in notebook.cells:
        if cell.cell_type == "code":
            assert (cell.outputs, cell.execution_count) == ([], None)
            assert len(cell.source.splitlines()) <= LONGEST_CELL
            assert "answer=" not in cell.source


@every_lesson
def test_uses_all_its_parts_in_order(stem):
    plan = built_in(lesson_in(stem))
    assert sources(stem, "markdown")[0].startswith(f"# Lesson {plan.number}: {plan.question}\n")
    assert f'lesson = bn.lesson("{plan.name}", pupil="")' in sources(stem, "code")[0]
    assert called("ask", stem) == [*plan.exercises, *plan.written]
    assert called("predict", stem) == list(plan.predictions)
    assert called("check", stem) == list(plan.tasks)
    assert set(called("picture", stem)) == set(plan.pictures)
    assert set(called("experiment", stem)) == set(plan.experiments)
    assert len(plan.exercises) >= 4
    assert all([plan.predictions, plan.facts, plan.pictures, plan.written])


@every_lesson
def test_something_settles_every_prediction(stem):
    plan, code = built_in(lesson_in(stem)), "\n".join(sources(stem, "code"))
    assert {*plan.settles.values(), *re.findall(r'settles="(\w+)"', code)} == set(plan.predictions)


@every_lesson
def test_only_a_box_asks_for_writing(stem):
    shown = [
        c.source for c in read(stem).cells if "notebook-only" not in c.metadata.get("tags", [])
    ]
    assert not re.findall(
        r"(?im)(?:^|[.?] |now )(?:write|explain|tell) (?!it\b).*", "\n".join(shown)
    )
    assert not re.findall(r"Shift \+ Enter|Run All|grey box|def ", "\n".join(shown))


@every_notebook
def test_links_lead_to_the_lessons_they_name(stem):
    links = re.findall(r"\[([^\]]*)\]\(([^#)]+)[^)]*\)", "\n".join(sources(stem, "markdown")))
    for words, target in links:
        # Only notebooks are copied to a pupil's folder, so they can link to nothing else.
        assert target.removesuffix(".ipynb") in NOTEBOOKS
        if words.startswith("Lesson"):
            assert sources(target.removesuffix(".ipynb"), "markdown")[0].startswith(f"# {words}\n")
    following = NOTEBOOKS[(NOTEBOOKS.index(stem) + 1) % len(NOTEBOOKS)]
    assert f"{following}.ipynb" in [target for _, target in links]


@every_lesson
def test_a_steps_heading_has_its_number_in_the_header(stem):
    headings = re.findall(r"(?m)^## (.*)", "\n".join(sources(stem, "markdown")))
    steps = [it for it in headings if not it.startswith(("Look back", "Go further"))]
    assert [it.partition(":")[0] for it in steps] == [f"Step {n + 2}" for n in range(len(steps))]


@every_lesson
def test_ends_with_a_way_back_to_the_top(stem):
    first, *_, last, _ = sources(stem, "markdown")
    title = first.partition("\n")[0].removeprefix("# ")
    assert f"[Go back to the top](#{title.replace(' ', '-')})" in last


@every_lesson
def test_guide_page_is_whole_and_current(stem):
    page, plan = guide(stem), built_in(lesson_in(stem))
    assert page.startswith(f"# Lesson {plan.number}: {plan.question}\n")
    assert re.findall(r"(?m)^## (.*)", page) == [
        *("Aims", "Timing", "Misconceptions"),
        *("Worked answers", "Extension", "Limits of the model"),
    ]
    assert periods(page) == [40] * (2 if plan.name == "hook" else 1)
    assert [page] == list(course_docs.guide_page(plan).values()), "python -m tools.course_docs"


@every_notebook
def test_every_number_in_the_prose_is_accounted_for(stem):
    tests = import_module(f"tests.lessons.test_{lesson_in(stem)}")
    missing, loose = audit(prose(stem), [*tests.figures(), *tests.GIVEN])
    assert not missing, "The prose does not say:\n" + "\n".join(missing)
    assert not loose, "No phrase accounts for:\n" + "\n".join(loose)


def test_the_audit_notices_a_wrong_or_unclaimed_number():
    assert audit("Step 2: it scores 48.", ["scores 48"]) == ([], [])
    for text in ("It scores 49.", "It scores 48.5.", "It scores 480."):
        missing, loose = audit(text, ["scores 48"])
        assert (missing, len(loose)) == (["scores 48"], 1)
    assert len(audit("It scores 48, not 0.48 or 148.", ["48"])[1]) == 2
