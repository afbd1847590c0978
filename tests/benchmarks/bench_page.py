"""From a link to the name box and the first question: `python -m tests.benchmarks.bench_page`."""

import time

from tests.benchmarks.reporting import report
from tests.browser.jupyter import Server, chromium
from tests.browser.pupil import Pupil
from tests.browser.test_page import COMMAND, link
from tests.lessons.course import LESSONS

if __name__ == "__main__":
    with Server(COMMAND) as server, chromium() as browser:
        for notebook in LESSONS:
            with Pupil(browser) as pupil:  # With nothing in its cache.
                start = time.perf_counter()
                pupil.page.goto(link(server, notebook), wait_until="commit")
                pupil.page.get_by_label("Your name").wait_for()
                box = time.perf_counter() - start
                pupil.page.locator(".bn-card").first.wait_for(state="attached")
                card = time.perf_counter() - start
            report(notebook, f"name box {box:.1f} s, first question {card:.1f} s", "3 s to the box")
            server.stop_kernels()
