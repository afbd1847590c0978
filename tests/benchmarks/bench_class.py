"""Thirty pupils through a lesson under bowling-class: `python -m tests.benchmarks.bench_class`.

Three use Chromium, and the rest send a browser's messages. Name notebooks to try only those.
"""

import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import psutil
from playwright.sync_api import expect

from bowling_nb.course.questions import Number
from bowling_nb.course.slope import Slope
from bowling_nb.lessons import built_in
from tests.benchmarks.reporting import report, spread
from tests.browser.jupyter import HOST, chromium
from tests.browser.pupil import Pupil
from tests.class_server.room import Room, Visitor
from tools.course_docs import lesson_in

PUPILS, IN_BROWSERS = 30, 3
SECONDS_TO_THINK = (1, 3)  # Far quicker than a class.
# Asking the page again and again would take the two cores from the class.
WATCH_ROW = """row => { window.changed = new Promise((done, late) => {
    new MutationObserver(() => done()).observe(row, { subtree: true, attributes: true });
    setTimeout(late, 30_000);
}); }"""


def tries(lesson, name):
    """For each exercise with a box: some of its words, a wrong answer, and the key."""
    plan = built_in(lesson, name)
    dealt = [plan.exercise(e) for e, make in plan.exercises.items() if not isinstance(make, Slope)]
    return [
        (e.prompt[-60:], typed) for e in dealt if isinstance(e, Number) for typed in (9876, e.key)
    ]


def scripted(room, name, steps, delay):
    """The time to get the page, when that was, and each wait for a verdict."""
    time.sleep(delay)
    visitor, dice, waits, start = Visitor(room), Random(name), [], time.perf_counter()
    assert visitor.join(name) == 200
    served = time.perf_counter()
    visitor.connect()
    for words, typed in steps:
        time.sleep(dice.uniform(*SECONDS_TO_THINK))
        card = visitor.find(words)
        visitor.act(card, "set", values={"answer": str(typed)})
        asked = time.perf_counter()
        assert visitor.act(card, "send") == ""
        waits.append(time.perf_counter() - asked)
    return visitor, served - start, served, waits


def run(browser, notebook, over):
    lesson, names = lesson_in(notebook), [f"Seat {n}" for n in range(1, PUPILS + 1)]
    steps = {name: tries(lesson, name) for name in names}
    with (
        tempfile.TemporaryDirectory() as home,
        Room(Path(home)) as room,
        ThreadPoolExecutor(PUPILS) as pool,
    ):
        room.book.set_lesson(room.id, f"{notebook}.ipynb")
        teacher = Pupil(browser)
        teacher.page.goto(room.teacher)
        expect(teacher.page.locator(".bn-output .bowling")).to_be_visible()
        pupils, start = [Pupil(browser) for _ in range(IN_BROWSERS)], time.perf_counter()
        running = [
            pool.submit(scripted, room, name, steps[name], over * n / PUPILS)
            for n, name in enumerate(names)
            if n >= IN_BROWSERS
        ]
        for pupil, name in zip(pupils, names, strict=False):
            pupil.page.goto(room.pupils.replace("127.0.0.1", HOST))
            pupil.page.get_by_label("Your name").fill(name)
            pupil.page.keyboard.press("Enter")
        for pupil, name in zip(pupils, names, strict=False):
            pupil.arrived(name)
        browsers_in, to_board = time.perf_counter(), []
        show_the_grid(teacher)
        for pupil, name in zip(pupils, names, strict=False):
            for words, typed in steps[name]:
                time.sleep(Random(words).uniform(*SECONDS_TO_THINK) / IN_BROWSERS)
                grid_row(teacher, name).evaluate(WATCH_ROW)
                pupil.answer(words, typed)
                marked = time.perf_counter()
                teacher.page.evaluate("changed")
                to_board.append(time.perf_counter() - marked)
        visitors, pages, arrivals, waits = zip(*(each.result() for each in running), strict=True)
        family = [psutil.Process(room.process.pid)]
        family += family[0].children(recursive=True)
        memory = sum(process.memory_full_info().pss for process in family)
        assert [script.work.solved for script in room.book.scripts(room.id)] == [
            len(steps[names[0]]) // 2
        ] * PUPILS
        for visitor in visitors:
            visitor.close()
        for pupil in (teacher, *pupils):
            pupil.context.close()
    verdict = statistics.quantiles([wait for each in waits for wait in each], n=20)[-1]
    print(f"\n{notebook}, joining over {over} s")
    report("Page served", spread(pages, "s"), "worst 3 s" * (over > 5))
    report("All in by", f"{max(*arrivals, browsers_in) - start:.1f} s", "30 s" * (over <= 5))
    report("Memory, shared pages counted once", f"{memory / 1e9:.2f} GB", "2 GB")
    report("Answer to verdict, 95% within", f"{verdict:.3f} s", "0.2 s")
    report("Verdict to the board", spread(to_board, "s"), "2 s")


def show_the_grid(teacher):
    teacher.button("Grid").click()


def grid_row(teacher, name):
    return teacher.page.locator("tr[data-pupil]").filter(
        has=teacher.page.get_by_text(name, exact=True)
    )


if __name__ == "__main__":
    with chromium() as browser:
        for notebook in sys.argv[1:] or ["01_scoring", "06_hook"]:
            for over in (60, 5):
                run(browser, notebook, over)
