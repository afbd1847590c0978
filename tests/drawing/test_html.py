from markupsafe import Markup

from bowling_nb.drawing.html import tag

TYPED = '"><script>&'
ESCAPED = "&#34;&gt;&lt;script&gt;&amp;"


def test_text_stays_text_in_an_element_and_in_its_attributes():
    made = tag("p", TYPED, Markup("<br>"), 3, title=TYPED)
    assert made == f'<p title="{ESCAPED}">{ESCAPED}<br>3</p>'
    assert isinstance(made, Markup)


def test_classes_flags_and_missing_attributes():
    made = tag("i.one.two", aria_pressed=False, data_is=True, value=0, hidden="", title=None)
    assert made == '<i class="one two" aria-pressed="false" data-is="true" value="0" hidden=""></i>'
