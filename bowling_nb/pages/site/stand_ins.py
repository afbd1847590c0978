"""Modules that the widget libraries import, and that a site does not carry.

IPython is megabytes, for two functions. Pillow has no wheel for a browser. The page cannot draw
ipywidgets' controls, and defining them would be an eighth of the wait.
"""

import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any, NoReturn

_CONTROLS = (
    *("bool", "box", "button", "color", "controller", "date", "datetime", "float", "int", "link"),
    *("output", "selection", "selectioncontainer", "string", "tagsinput", "templates", "time"),
    "upload",
)


def install(shell: object, display: Callable[..., None]) -> None:
    """Each module has what is given here. Whatever else is taken from it raises when called."""
    modules: dict[str, dict[str, Any]] = {
        "IPython": {"get_ipython": lambda: shell},
        "IPython.core": {},
        "IPython.core.getipython": {"get_ipython": lambda: shell},
        "IPython.core.interactiveshell": {},
        "IPython.display": {"display": display},
        "PIL": {},
        "PIL.Image": {},
        "ipywidgets.widgets.interaction": {},
        **{f"ipywidgets.widgets.widget_{kind}": {} for kind in _CONTROLS},
    }
    for name, contents in modules.items():
        sys.modules[name] = module = _StandIn(name)
        vars(module).update(contents)
        parent, _, child = name.rpartition(".")
        if parent in modules:
            setattr(sys.modules[parent], child, module)


class _StandIn(ModuleType):
    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)

        def refuse(*_: object, **__: object) -> NoReturn:
            raise ImportError(f"{self.__name__}.{name} is not available on a static site.")

        return type(name, (), {"__new__": refuse})  # A class, since it may stand in a type hint.
