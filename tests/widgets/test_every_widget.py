"""What must hold for all widgets."""

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ipywidgets import Widget
from nbclient import NotebookClient
from nbconvert import HTMLExporter

import bowling_nb as bn
from tests.widgets.catalogue import WIDGETS

JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=3,
)


def live_widgets():
    return len(Widget.get_manager_state()["state"])


@pytest.mark.parametrize("source", WIDGETS)
def test_closing_a_widget_releases_all_of_it(source):
    eval(source, {"bn": bn}).close()  # The first also makes what libraries share.
    before = live_widgets()
    widget = eval(source, {"bn": bn})
    assert isinstance(widget, Widget)
    assert live_widgets() > before
    widget.close()
    assert live_widgets() == before


@pytest.mark.parametrize("source", WIDGETS)
def test_no_message_from_the_browser_raises_anything_but_a_clear_error(source):
    widget = eval(source, {"bn": bn})
    actions = [name.removeprefix("_do_") for name in dir(widget) if name.startswith("_do_")]
    details = dict.fromkeys(["value", "x", "y", "aim", "power"], JUNK)
    details["values"] = JUNK | st.dictionaries(st.sampled_from([*widget._controls, "?"]), JUNK)

    @settings(max_examples=40)
    @given(st.fixed_dictionaries({"action": st.sampled_from(actions)}, optional=details))
    def survives(message):
        widget._handle_custom_msg(message | {"turn": widget._page["data"].get("turn")}, [])
        assert "went wrong inside" not in widget._reply["error"]

    survives()
    widget.close()


def test_an_exported_notebook_shows_pictures():
    sources = ["import bowling_nb as bn", *WIDGETS]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook, store_widget_state=False).execute()
    for cell in notebook.cells[1:]:
        (output,) = cell.outputs
        assert {"image/png", "text/html"} & set(output.data), cell.source
    html, _ = HTMLExporter().from_notebook_node(notebook)
    assert html.count('src="data:image/png') >= 6
    assert "run this cell in Jupyter" not in html
    assert "widget-view+json" not in html
