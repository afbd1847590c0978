"""Every notebook in real JupyterLab."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.lessons.course import NOTEBOOKS, ROOT, sources

WIDGET_OUTPUTS = """() => [...jupyterapp.shell.currentWidget.model.cells]
    .flatMap((cell) => cell.outputs?.toJSON() ?? [])
    .filter((output) => output.data?.["application/vnd.jupyter.widget-view+json"]).length"""


def open_lesson(tab, stem):
    shutil.copy(ROOT / "notebooks" / f"{stem}.ipynb", tab.server.root)
    tab.open(f"{stem}.ipynb")
    tab.run_all()


@pytest.mark.parametrize("stem", NOTEBOOKS)
def test_runs_and_draws_everything(tab, stem):
    open_lesson(tab, stem)
    page = tab.page
    count = page.evaluate(WIDGET_OUTPUTS)
    assert count >= 2
    expect(tab.widgets).to_have_count(count)
    for widget in tab.widgets.all():
        expect(widget).to_be_visible()
        assert widget.inner_text().strip()
    for stage in page.locator(".bowling-stage:has(canvas)").all():
        stage.scroll_into_view_if_needed()
        page.wait_for_function(
            """(canvas) => new Set(new Uint32Array(canvas.getContext("2d")
                .getImageData(0, 0, canvas.width, canvas.height).data.buffer)).size > 10""",
            arg=stage.locator("canvas").element_handle(),
        )
    expect(page.locator(".bn-error:not(:empty), [data-mime-type$='stderr']")).to_have_count(0)
    assert page.evaluate(
        "[...document.querySelectorAll('.jp-OutputArea img')].every((img) => img.naturalWidth)"
    )

    cells = page.locator(".jp-MarkdownOutput")
    for number, source in enumerate(sources(stem, "markdown")):
        if "$" in source:
            expect(cells.nth(number).locator("mjx-container").first).to_be_attached()
            expect(cells.nth(number)).not_to_contain_text("$")
    expect(page.locator("mjx-merror")).to_have_count(0)
