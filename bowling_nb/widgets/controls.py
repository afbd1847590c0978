"""A widget's controls: labelled native inputs, whose values the kernel checks and keeps."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from typing import Generic, TypeVar

from bowling_nb.errors import BowlingError, check_choice, check_flag, check_number

Value = TypeVar("Value")


@dataclass
class Control(ABC, Generic[Value]):
    """One input. Formatting it, as in an f-string, gives its HTML."""

    name: str
    label: str
    value: Value

    def __post_init__(self) -> None:
        self.value = self.check(self.value)

    @abstractmethod
    def check(self, value: object) -> Value:
        """`value` if this control can hold it, or else a `BowlingError`."""

    @abstractmethod
    def __str__(self) -> str: ...


@dataclass
class Slider(Control[float]):
    """A slider, with a box to type the number in."""

    low: float
    high: float
    step: float
    unit: str = ""

    def check(self, value: object) -> float:
        return check_number(self.name.replace("_", " "), value, self.low, self.high, self.unit)

    def __str__(self) -> str:
        label = escape(f"{self.label} ({self.unit})" if self.unit else self.label)
        shared = f'name="{self.name}" min="{self.low}" max="{self.high}" step="{self.step}"'
        return (
            f'<div class="bn-slider"><label><span>{label}</span>'
            f'<input type="range" {shared}></label>'
            f'<input type="number" {shared} aria-label="{label}, typed"></div>'
        )


@dataclass
class Choice(Control[str]):
    """A dropdown. `options` maps each lower-case value to the words shown for it."""

    options: Mapping[str, str]

    def check(self, value: object) -> str:
        return check_choice(self.name, value, self.options)

    def __str__(self) -> str:
        options = "".join(
            f'<option value="{escape(value)}">{escape(words)}</option>'
            for value, words in self.options.items()
        )
        return (
            f'<label class="bn-choice"><span>{escape(self.label)}</span>'
            f'<select name="{self.name}">{options}</select></label>'
        )


@dataclass
class Toggle(Control[bool]):
    """A tick box."""

    def check(self, value: object) -> bool:
        return check_flag(self.name, value)

    def __str__(self) -> str:
        return (
            f'<label class="bn-toggle"><input type="checkbox" name="{self.name}">'
            f"<span>{escape(self.label)}</span></label>"
        )


@dataclass
class TextBox(Control[str]):
    """Typed text. In a box of one row, Enter sends the action named by `on_enter`."""

    placeholder: str = ""
    on_enter: str = ""
    rows: int = 1
    longest: int = 2000

    def check(self, value: object) -> str:
        if not isinstance(value, str) or len(value) > self.longest:
            raise BowlingError(f"{self.name} must be text of at most {self.longest:,} characters.")
        return value

    def __str__(self) -> str:
        shared = (
            f'name="{self.name}" placeholder="{escape(self.placeholder)}" '
            'autocomplete="off" autocapitalize="off" spellcheck="false"'
        )
        box = (
            f'<input type="text" {shared} data-enter="{self.on_enter}">'
            if self.rows == 1
            else f'<textarea {shared} rows="{self.rows}"></textarea>'
        )
        return f'<label class="bn-text"><span>{escape(self.label)}</span>{box}</label>'


def button(action: str, label: str, value: str | int | None = None, main: bool = False) -> str:
    """A button that calls the widget's `_do_<action>`, with `value` as text in the message."""
    carried = "" if value is None else f' value="{escape(str(value))}"'
    return (
        f'<button type="button" class="{"bn-main" * main}" data-action="{action}"{carried}>'
        f"{escape(label)}</button>"
    )


def slot(name: str, classes: str = "") -> str:
    """A place in the markup that each `Page` fills."""
    return f'<div class="{classes}" data-slot="{name}"></div>'


def row(*parts: object) -> str:
    """Controls side by side, wrapping on a narrow screen."""
    return f'<div class="bn-row">{"".join(map(str, parts))}</div>'


# Where a widget speaks: the page's status, then any error. Screen readers announce both.
MESSAGES = (
    '<div class="bn-messages"><p class="bn-status" role="status"></p>'
    '<p class="bn-error" role="alert"></p></div>'
)
