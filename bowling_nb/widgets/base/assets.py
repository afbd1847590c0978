"""The package's JavaScript and CSS, as strings."""

import base64
import posixpath
import re
from functools import cache
from importlib.resources import files

_LOCAL_IMPORT = re.compile(r'(?<=from ")\.[./\w]+\.js(?=";)')


@cache
def read(path: str) -> str:
    """A file under `widgets/`, such as "base/panel.css"."""
    return files("bowling_nb").joinpath(posixpath.normpath(f"widgets/{path}")).read_text("utf-8")


@cache
def module(path: str) -> str:
    """An ES module with its imports inside it, as data URLs: a page has no address for files."""

    def inlined(found: re.Match[str]) -> str:
        source = module(posixpath.normpath(f"{path}/../{found[0]}")).encode()
        return f"data:text/javascript;charset=utf-8;base64,{base64.b64encode(source).decode()}"

    return _LOCAL_IMPORT.sub(inlined, read(path))
