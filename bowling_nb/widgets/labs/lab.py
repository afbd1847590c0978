"""What every lab is: a panel whose settings are also traits, for code to read, set and observe."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, ClassVar, TypeVar

from markupsafe import Markup
from traitlets import TraitType

from bowling_nb.drawing.html import tag
from bowling_nb.errors import check_choice, check_list
from bowling_nb.widgets.base.panel import Panel

Value = TypeVar("Value")


class Setting(TraitType[Value, Any]):
    """A trait whose value the lab itself holds, by default in the control of the same name.

    It is not synced, since a page can overwrite any synced trait with anything.
    """

    def get(self, obj: Any, cls: object = None) -> Value:
        value: Value = obj._read(self.name)
        return value

    def set(self, obj: Any, value: object) -> None:
        obj._scripted |= self.name not in ("table", "seed")  # A lesson sets those two itself.
        with obj._changing():
            obj._write(self.name, value)

    def announce(self, lab: "Lab") -> None:
        """Tell the observers, if the value is not the one that they last heard."""
        super().set(lab, self.get(lab))


class Lab(Panel):
    """Setting a trait does just what using its control does, with the same checks."""

    _styles: ClassVar[tuple[str, ...]] = ("labs/lab.css",)

    def _kept_controls(self) -> Collection[str]:
        return self._controls

    def _read(self, name: str) -> object:
        return self._controls[name].value

    def _write(self, name: str, value: object) -> None:
        self._do_set({"values": {name: value}})

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """For a change from code, which reaches the browser in one message."""
        with self._one_at_a_time, self.hold_sync():
            yield
            self._publish()

    def _publish(self) -> None:
        super()._publish()
        for trait in self.traits().values():
            if isinstance(trait, Setting):
                trait.announce(self)


def check_hidden(value: object, hideable: Iterable[str]) -> tuple[str, ...]:
    """The names in a lab's `hide`."""
    names = check_list("hide", sorted(value, key=str) if isinstance(value, set) else value, 0)
    return tuple(check_choice("hide", name, dict.fromkeys(hideable)) for name in names)


def bench(lab: str, scene: Markup, controls: list[object], readings: list[object]) -> Markup:
    """A picture, its controls and its readings: side by side, as far as there is room."""
    sides = tag("div.bn-side", *controls), tag("div.bn-side", *readings)
    return tag(f"div.bn-columns.bn-bench.bn-{lab}", tag("div.bn-scene", scene), *sides)
