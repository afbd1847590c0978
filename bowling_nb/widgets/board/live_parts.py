"""What only a live board shows: the way in, the class's names, and trouble with the book."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from urllib.parse import urlsplit

import segno
from markupsafe import Markup

from bowling_nb.classbook.names import Names
from bowling_nb.classbook.records import Class, Pupil
from bowling_nb.course import sheets
from bowling_nb.course.events import now
from bowling_nb.drawing.html import each, join, note, tag
from bowling_nb.widgets.base.controls import Toggle, button, row
from bowling_nb.widgets.board.section import save_button
from bowling_nb.widgets.board.upload import upload_button

_NAME = Markup("<li><bdi>{}</bdi></li>")


def way_in(address: str, group: Class) -> Markup:
    link = f"{address}/join/{group.code}"
    only_here = urlsplit(address).hostname in ("127.0.0.1", "::1", "localhost")
    return Markup(
        '<div class="bn-qr" role="img" aria-label="QR code of the link">{}</div>'
        '<div class="bn-way">'
        '<p>Scan the square, or go to</p><p class="bn-address">{}</p><p>and type the join code</p>'
        '<p class="bn-code" translate="no">{}</p>'
        '<p class="bn-note">The link, to send: <span data-link>{}</span></p>{}</div>'
    ).format(
        _qr_code(link),
        address.removeprefix("http://"),
        group.code,
        link,
        note("⚠ Only this computer can reach that address.") if only_here else "",
    )


@lru_cache(maxsize=16)
def _qr_code(link: str) -> Markup:
    drawn = segno.make_qr(link, error="m").svg_inline(omitsize=True, light="#fff")
    return Markup(drawn)  # noqa: S704  Nothing but squares.


def arrivals(pupils: Sequence[Pupil], here: Collection[int], names: Names) -> Markup:
    ordered = names.in_order(pupils)
    came = [names.of(pupil) for pupil in ordered if pupil.id in here]
    away = [names.of(pupil) for pupil in ordered if pupil.id not in here]
    chips = Markup('<h3>{0}: {1}</h3><ul class="bn-chips" aria-label="{0}">{2}</ul>')
    return chips.format("Arrived", len(came), each(_NAME, came)) + (
        chips.format("Not here yet", len(away), each(_NAME, away)) if away else ""
    )


def warnings(unsaved: str, damaged: Sequence[tuple[Pupil, str]], names: Names) -> Markup:
    """`unsaved` is why the book takes no work, and `damaged` is the work that it cannot read."""
    lines = [
        f"The stored work of {names.of(pupil)} in “{title}” is damaged, so it is left out. When "
        "they next open that lesson, it comes back from their browser and the backups."
        for pupil, title in damaged
    ]
    if unsaved:
        lines.append(
            f"{unsaved} New work is kept only in pupils' browsers, so this board is out of date. "
            "Once that is put right, their open pages send it again."
        )
    return each(Markup('<p class="bn-warning" role="alert">{}</p>'), lines)


def register(group: Class, pupils: Sequence[Pupil], names: Names, codes: Toggle) -> Markup:
    """The class and each name in it, with what the teacher can do to them."""
    groups: dict[str, list[object]] = {
        "Class list": [upload_button("Choose a file"), button("paste", "Paste names", group.id)],
        "Codes": [
            save_button("slips", "Print codes", data_opens=""),
            button("let_all_in", "Let everyone in", group.id),
            codes,
        ],
        "This class": [
            save_button("class_file", "Save this class"),
            Markup('<button type="button" data-upload>Open a saved class</button>'),
            button("rename_class", "Rename class", group.id),
            button("delete_class", "Delete class", group.id),
            button("add_class", "Add a class"),
        ],
    }
    tools = (tag("section", tag("h3", title), row(*parts)) for title, parts in groups.items())
    line = Markup(
        '<li data-key="{0}"><button type="button" class="bn-link" data-action="manage" value="{0}">'
        '<bdi>{1}</bdi></button><small>{2}</small><code translate="no">{3}</code></li>'
    )
    lines = (
        line.format(
            p.id, names.of(p), "let in" if p.let_in > now() else "", p.code if codes.value else ""
        )
        for p in names.in_order(pupils)
    )
    how = note(
        "Press a name to let that pupil in, or to rename, merge or remove them."
        if pupils
        else "Nobody is in this class yet. Pupils can type their own names, or you can drop here "
        "the gradebook that your school's system exports."
    )
    return tag("div.bn-groups", *tools) + how + tag("ul.bn-register", *lines)


def slips(address: str, group: Class, pupils: Sequence[Pupil], names: Names) -> str:
    """A page to cut up, with each pupil's way in."""
    slip = Markup(
        "<p><b><bdi>{}</bdi></b>, {}<br>Go to {}, or the address on your teacher's screen.<br>"
        "Join code: {}<br>Your own code: <b>{}</b></p>"
    )
    place = address.removeprefix("http://")
    each_one = join(
        slip.format(names.of(it), group.name, place, group.code, it.code)
        for it in names.in_order(pupils)
    )
    return sheets.page(group.name, Markup('<div class="slips">{}</div>').format(each_one))
