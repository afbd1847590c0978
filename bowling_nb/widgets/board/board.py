"""The one board: bars that always show, and tabs of which one is open, over one class book."""

import re
from collections.abc import Callable, Collection, Sequence

from markupsafe import Markup

from bowling_nb.drawing.html import join, tag
from bowling_nb.errors import BowlingError, check_choice
from bowling_nb.widgets.base.controls import MESSAGES, button, choices, row, slot
from bowling_nb.widgets.base.panel import Message, Page, Panel
from bowling_nb.widgets.board.class_view import ClassView
from bowling_nb.widgets.board.section import Section

LIVE = ("grid", "pooled", "games")  # The tabs under Live.
_LAYOUT = Markup("""<div class="bn-stack bn-board {}">{}{}<div class="bn-tab-line">{}</div>{}{}
<input type="file" multiple hidden aria-label="Files">
<dialog aria-label="Confirm">{}<p class="bn-refusal" role="alert"></p></dialog></div>""")


class Board(Panel):
    """Only the open tab is described, so the others cost nothing and hold no name."""

    _script = "board/board.js"
    _styles = tuple(f"board/{name}.css" for name in ("games", "board", "grid", "live", "arena"))

    def __init__(self, view: ClassView, bars: Sequence[Section], **tabs: Section) -> None:
        self._view, self._bars, self._tabs = view, bars, tabs
        self._sections = [*bars, *tabs.values()]
        view.tab, view.send = view.tab or next(iter(tabs)), lambda *sent: self.send(*sent)
        markup = _LAYOUT.format(
            "bn-live" if view.is_live else "",
            join(bar.markup for bar in bars),
            MESSAGES,
            join(map(slot, ("views", "pace", "viewed") if view.is_live else ("tabs", "viewed"))),
            join(tag("div.bn-stack", tab.markup, data_tab=name) for name, tab in tabs.items()),
            join(bar.foot for bar in bars),
            slot("asking", "bn-stack"),
        )
        self._blank = dict.fromkeys(re.findall(r'data-slot="(\w+)"', markup), Markup())
        self._kept_actions = ("mark", "comment") if view.is_live else ()
        own = [control for section in self._sections for control in section.controls]
        super().__init__(markup, [*own, *(view.controls if bars else ())])
        for close in (view.book.close, *(section.close for section in self._sections)):
            self._on_close.callback(close)
        self._publish()

    def _action(self, name: str) -> Callable[[Message], None] | None:
        owners = self, self._tabs[self._view.tab], *self._sections
        found = (getattr(owner, f"_do_{name}", None) for owner in owners)
        return next(filter(None, found), None)

    def _changed(self, names: Collection[str]) -> None:
        self._view.changed(names)
        for section in self._sections:
            section.changed(names)

    def _do_tab(self, message: Message) -> None:
        self._view.tab = check_choice("tab", message.get("value"), self._tabs)

    def _do_continue(self, message: Message) -> None:
        """Describing the next page does the next turn of any long work."""

    def _do_confirm(self, message: Message) -> None:
        if self._view.asking:
            self._view.asking.deed()
        self._do_cancel(message)

    def _do_cancel(self, message: Message) -> None:
        self._view.asking, self._view.name.value = None, ""

    def _describe(self) -> Page:
        view, whole = self._view, Page(dict(self._blank))
        view.catch_up()
        for page in [section.describe() for section in (*self._bars, self._tabs[view.tab])]:
            whole = Page(
                {**whole.slots, **page.slots},
                f"{whole.status} {page.status}".strip(),
                [*whole.disabled, *page.disabled],
                whole.again or page.again,
                {**whole.data, **page.data},
            )
        tabbed = view.is_live or bool(view.lessons)
        slots = {"asking": self._question()}
        slots |= self._tab_buttons() if tabbed else {}
        if view.lessons and self._tabs[view.tab].is_of_lesson:
            slots["viewed"] = join([view.viewed])
        data = {"tab": view.tab, "tabbed": tabbed, "hidden": view.names.hidden}
        whole.slots = {**whole.slots, **slots}
        whole.data = {**whole.data, **data, "asking": bool(view.asking)}
        return whole

    def _tab_buttons(self) -> dict[str, Markup]:
        """On the live board, the views of one lesson share a tab."""
        current, tabs = self._view.tab, {name: it.tab for name, it in self._tabs.items() if it.tab}
        if not self._view.is_live:
            return {"tabs": choices("tab", tabs, current)}
        views = {name: tabs.pop(name) for name in LIVE}
        first, *rest = tabs.items()
        tabs = dict([first, (LIVE[0], "Live"), *rest])
        if current in LIVE:
            return {"tabs": choices("tab", tabs, LIVE[0]), "views": choices("tab", views, current)}
        return {"tabs": choices("tab", tabs, current)}

    def _question(self) -> Markup:
        if not (asking := self._view.asking):
            return Markup()
        yes, no = button("confirm", asking.yes, main=True), button("cancel", "Cancel")
        words = tag("p", asking.words)
        if asking.choices:
            return join([words, *(button(*choice) for choice in asking.choices), no])
        return join([words, *asking.boxes, row(yes, no) if asking.boxes else row(no, yes)])

    def _snapshot(self) -> dict[str, object]:
        inner = str(super()._snapshot()["text/html"]).replace('-snapshot">', '-snapshot bn-board">')
        return {"text/html": f'<div class="bowling">{inner}</div>'}

    def _receive(self, _: object, content: object, buffers: Sequence[memoryview]) -> None:
        """A page's "look" is no request, so that it neither clears an error nor delays a press."""
        if content != {"look": True}:
            super()._receive(_, content, buffers)
            return
        trouble = ""
        try:
            with self._one_at_a_time:
                if any(part.has_news() for part in (self._view, *self._sections)):  # type: ignore[attr-defined]
                    self._publish()
        except BowlingError as error:
            trouble = str(error)
        self.send({"looked": True, "trouble": trouble})
