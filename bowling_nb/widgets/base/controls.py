"""A widget's controls: labelled native inputs, whose values the kernel checks and keeps."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import Generic, TypeVar

from markupsafe import Markup

from bowling_nb.drawing.html import join, tag
from bowling_nb.errors import BowlingError, check_choice, check_flag, check_number

Value = TypeVar("Value")


@dataclass
class Control(ABC, Generic[Value]):
    """One input. Formatting it into `Markup` gives its HTML."""

    name: str
    label: str
    value: Value

    def __post_init__(self) -> None:
        self.value = self.check(self.value)

    @abstractmethod
    def check(self, value: object) -> Value:
        """`value` if this control can hold it, or else a `BowlingError`."""

    @abstractmethod
    def __html__(self) -> Markup: ...

    def __str__(self) -> str:
        return self.__html__()

    def _labelled(self, kind: str, box: Markup) -> Markup:
        return tag(f"label.{kind}", tag("span", self.label), box)


@dataclass
class Slider(Control[float]):
    """A slider, with a box to type the number in."""

    low: float
    high: float
    step: float
    unit: str = ""

    def check(self, value: object) -> float:
        name = self.name.replace("_", " ")
        if isinstance(value, str) and not value:  # What a browser sends for a box without a number.
            allowed = f"{self.low:g} to {self.high:g} {self.unit}".strip()
            raise BowlingError(f"Type in the box: {name} must be a number from {allowed}.")
        return check_number(name, value, self.low, self.high, self.unit)

    def __html__(self) -> Markup:
        return Markup(
            '<div class="bn-slider"><label><span>{label}</span><input type="range" {range}></label>'
            '<input type="number" {range} aria-label="{label}, typed"></div>'
        ).format(
            label=f"{self.label} ({self.unit})" if self.unit else self.label,
            range=Markup('name="{0.name}" min="{0.low}" max="{0.high}" step="{0.step}"').format(
                self
            ),
        )


@dataclass
class Choice(Control[str]):
    """A dropdown. `options` maps each lower-case value to the words shown for it."""

    options: Mapping[str, str]

    def check(self, value: object) -> str:
        return check_choice(self.name, value, self.options)

    def __html__(self) -> Markup:
        options = (tag("option", words, value=value) for value, words in self.options.items())
        return self._labelled("bn-choice", tag("select", *options, name=self.name))


@dataclass
class Toggle(Control[bool]):
    """A tick box."""

    def check(self, value: object) -> bool:
        return check_flag(self.name, value)

    def __html__(self) -> Markup:
        return Markup(
            '<label class="bn-toggle"><input type="checkbox" name="{0.name}">'
            "<span>{0.label}</span></label>"
        ).format(self)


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

    def __html__(self) -> Markup:
        shared = Markup(
            'name="{0.name}" placeholder="{0.placeholder}" data-longest="{0.longest}" '
            'autocomplete="off" autocapitalize="off" spellcheck="false"'
        ).format(self)
        box = (
            Markup('<input type="text" {} data-enter="{}">').format(shared, self.on_enter)
            if self.rows == 1
            else Markup('<textarea {} rows="{}"></textarea>').format(shared, self.rows)
        )
        return self._labelled("bn-text", box)


@dataclass
class DateBox(Control[str]):
    """A day, as in 2027-01-31, or a blank."""

    def check(self, value: object) -> str:
        try:
            return "" if value == "" else date.fromisoformat(str(value)).isoformat()
        except ValueError:
            raise BowlingError(f"{self.label} must be a day, such as 2027-01-31.") from None

    def __html__(self) -> Markup:
        return self._labelled(
            "bn-choice", Markup('<input type="date" name="{}">').format(self.name)
        )


def button(
    action: str, label: object, value: object = "", main: bool = False, **more: object
) -> Markup:
    """A button that calls the widget's `_do_<action>`, with `value` as text in the message.

    `more` are attributes, as for `tag`. A double click always counts as one press.
    With `data_once`, so do two quick presses of a key.
    """
    name = "button.bn-main" if main else "button"
    return tag(name, label, type="button", data_action=action, value=value, **more)


def link(action: str, label: object, value: object, **more: object) -> Markup:
    """A `button` that looks like plain words."""
    return tag("button.bn-link", label, type="button", data_action=action, value=value, **more)


def choices(action: str, options: Mapping[str, str], chosen: str) -> Markup:
    """A button for each of the `options`, by value, with the `chosen` one pressed."""
    return join(button(action, it, key, aria_pressed=key == chosen) for key, it in options.items())


def slot(name: str, classes: str = "") -> Markup:
    """A place in the markup that each `Page` fills."""
    return Markup('<div class="{}" data-slot="{}"></div>').format(classes, name)


def row(*parts: object) -> Markup:
    """Controls side by side, wrapping on a narrow screen."""
    return tag("div.bn-row", *parts)


# Where a widget speaks: the page's status, then any error. Screen readers announce both.
MESSAGES = Markup(
    '<div class="bn-messages"><p class="bn-status" role="status"></p>'
    '<p class="bn-error" role="alert"></p></div>'
)
