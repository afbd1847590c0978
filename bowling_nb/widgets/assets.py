"""The widgets' JavaScript and CSS, as anywidget needs them: one string of each."""

import base64
import re
from functools import cache
from importlib.resources import files

_LOCAL_IMPORT = re.compile(r'(?<=from ")\./(\w+\.js)(?=";)')


@cache
def read(name: str) -> str:
    """A file of the static folder."""
    return files(__package__).joinpath("static").joinpath(name).read_text(encoding="utf-8")


@cache
def module(name: str) -> str:
    """An ES module with its imports inside it, as data URLs: a widget has no address for files."""
    return _LOCAL_IMPORT.sub(lambda found: _data_url(module(found[0][2:])), read(name))


def _data_url(source: str) -> str:
    return "data:text/javascript;charset=utf-8;base64," + base64.b64encode(source.encode()).decode()
