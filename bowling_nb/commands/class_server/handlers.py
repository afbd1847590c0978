"""The addresses that people open: the join page, a pupil's lesson, and the teacher's board."""

import hmac
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from jupyter_core.utils import ensure_async
from jupyter_server.auth.decorator import allow_unauthenticated, authorized
from jupyter_server.base.handlers import APIHandler
from nbformat import NotebookNode
from tornado import web
from voila.handler import VoilaHandler

from bowling_nb.board.class_book import Class, Pupil
from bowling_nb.commands.class_server import lessons
from bowling_nb.commands.class_server.identity import browser_of, read_cookie, write_cookie
from bowling_nb.commands.class_server.room import Refusal, Room, Tab
from bowling_nb.course.work import name_key
from bowling_nb.errors import BowlingError
from bowling_nb.pages.page import Seated, template

_SITTING = 2 / 24  # Days. After that, a shared computer asks who is there.
_WAITING = (
    '<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    '<p id="waiting" style="margin: 30vh 1em; font: 20px system-ui; text-align: center">'
    "You are in. Wait here: your lesson is about to open.</p>"
)


def seat_the_page(handler: "Page", notebook: NotebookNode, cwd: str) -> NotebookNode:
    """Voila's prelaunch hook. It runs before the kernel starts, and only after `Page.serve`."""
    notebook.metadata["seated"] = handler.seating(notebook)
    notebook.cells = []  # nbconvert would copy and check them all, and the page has what it needs.
    return notebook


class Page(VoilaHandler):  # type: ignore[misc]
    """Any refusal or failure of the disk is shown in words."""

    seating: Callable[[NotebookNode], Seated]
    _kernel: str

    @property
    def room(self) -> Room:
        room: Room = self.settings["room"]
        return room

    def set_default_headers(self) -> None:
        super().set_default_headers()
        self.set_header("Cache-Control", "no-store")
        self.set_header("Referrer-Policy", "same-origin")

    @allow_unauthenticated  # Each page decides for itself who may come in.
    async def get(self, *path: str) -> None:
        try:
            await self.answer(*path)
        except BowlingError as error:
            self.set_status(error.status if isinstance(error, Refusal) else 503)
            await self.show(error=str(error), asks="code" * (self.get_status() in (404, 429)))

    async def answer(self, *path: str) -> None:
        raise NotImplementedError

    async def show(self, **parts: object) -> None:
        """A page with no kernel."""
        self.finish(
            await template("door.html.j2").render_async(xsrf=self.xsrf_token.decode(), **parts)
        )

    async def serve(self, notebook: str, tab: Tab) -> None:
        """Start a kernel that belongs to `tab`, and stream its page."""
        self.xsrf_token  # noqa: B018  It sets the cookie that lets a closing tab stop its kernel.
        if self.room.starting.locked():
            self.write(_WAITING)
            self.flush()
        async with self.room.starting:
            if self.request.connection.stream.closed():
                return  # They have reloaded, or left.
            self._tab = tab
            async for html in self.get_generator(notebook):
                self.write(html)
                self.flush()
            self.room.tabs[self._kernel] = self.room.tabs[self._kernel]._replace(ready=True)

    @property
    def kernel_manager(self) -> Any:
        return _Owned(self.settings["kernel_manager"], self)

    @property
    def contents_manager(self) -> Any:
        return lessons.Contents(self.room.folder)


class _Owned:
    """The kernel manager as one page sees it. Voila tells no hook which kernel it started."""

    def __init__(self, manager: Any, page: Page) -> None:
        self._manager, self._page = manager, page

    def __getattr__(self, name: str) -> Any:
        return getattr(self._manager, name)

    async def start_kernel(self, **options: Any) -> str:
        kernel: str = await self._manager.start_kernel(**options)
        self._page._kernel = kernel
        running = self._manager.list_kernel_ids()
        for oldest in self._page.room.open_tab(kernel, self._page._tab, running):
            await stop(self._manager, oldest)
        return kernel


class Home(Page):
    async def answer(self, *path: str) -> None:
        if code := "".join(filter(str.isalnum, self.get_argument("code", path[0]))):
            self.redirect(f"/join/{code[:20].upper()}")
        else:
            await self.show(asks="code")


class Join(Page):
    """The pupils' one link. It asks for a name, and from then on shows the class's lesson."""

    async def answer(self, *path: str) -> None:
        group, browser = self._find(path[0]), browser_of(self)
        mine = self._mine(group, browser)
        sitting = read_cookie(self, f"class{group.id}", _SITTING)
        pupil = next((pupil for pupil in mine if str(pupil.id) == sitting), None)
        if self.request.method == "POST":
            await self._take_name(group, browser, mine)
        elif pupil is None or self.get_argument("who", None) is not None:
            await self._ask_name(group, mine)
        else:
            self._sit(pupil)
            notebook = lessons.current(self.room.folder, group)
            self.seating = lambda nb: lessons.for_pupil(
                self.room.folder, nb, notebook, pupil, group
            )
            await self.serve(notebook, Tab(browser, pupil.id, notebook))

    post = Page.get

    def _find(self, code: str) -> Class:
        """Those who are in already are not held up by a neighbour's wrong codes."""
        group = self.room.book.find_class(code)
        if group and self._mine(group, read_cookie(self, "browser")):
            return group
        return self.room.find_class(code, self.request.remote_ip)

    def _mine(self, group: Class, browser: str) -> list[Pupil]:
        return [pupil for pupil in self.room.book.pupils(group.id) if pupil.browser == browser]

    def _sit(self, pupil: Pupil) -> None:
        self.room.check_space(pupil.id, self.kernel_manager.list_kernel_ids())
        self.room.see(pupil.id)
        write_cookie(self, f"class{pupil.class_id}", str(pupil.id))

    async def _take_name(self, group: Class, browser: str, mine: list[Pupil]) -> None:
        name = self.get_body_argument("name", "")
        known = next((pupil.id for pupil in mine if name_key(pupil.name) == name_key(name)), None)
        self.room.check_space(known, self.kernel_manager.list_kernel_ids())
        try:
            self._sit(self.room.book.claim(group.id, name, browser))
        except BowlingError as error:
            self.set_status(409)
            await self._ask_name(group, mine, error=str(error), typed=name)
        else:
            self.redirect(f"/join/{group.code}", status=303)

    async def _ask_name(self, group: Class, mine: list[Pupil], **parts: str) -> None:
        last = read_cookie(self, f"class{group.id}")
        again = next((pupil.name for pupil in mine if str(pupil.id) == last), "")
        title = lessons.title(self.room.folder, lessons.current(self.room.folder, group))
        await self.show(asks="name", title=title, again=again, code=group.code, **parts)


class Teacher(Page):
    """Her board, and under it the preview of a lesson."""

    async def answer(self, *path: str) -> None:
        secret, given = self.settings["teacher_secret"], self.get_argument("token", "")
        if hmac.compare_digest(given.encode(), secret.encode()):
            # At once, so that the address on the projector holds no secret.
            write_cookie(self, "teacher", "yes")
            self.redirect(self.request.path)
            return
        if not read_cookie(self, "teacher"):
            raise Refusal(403, "This page is the teacher's. Her link is where bowling-class runs.")
        folder, group = self.room.folder, self.room.book.classes()[0]
        if path[0]:
            notebook = lessons.current(folder, group)
            self.seating = lambda nb: lessons.for_preview(folder, nb, notebook, group)
        else:
            notebook = lessons.BOARD
            lessons.list_in(self.room.book, folder)
            self.seating = lambda nb: lessons.for_teacher(folder, self.room.address)
        await self.serve(notebook, Tab(browser_of(self)))


class Pulse(APIHandler):
    """A page asks, again and again, if it is still wanted and how far its pupil may go."""

    auth_resource = "kernels"

    @web.authenticated
    @authorized
    async def get(self, kernel_id: str) -> None:
        room: Room = self.settings["room"]
        tab, kernels = room.tabs[kernel_id], self.kernel_manager
        news: dict[str, object] = {"replaced": tab.replaced}
        wanted = kernel_id in kernels and await ensure_async(
            kernels.get_kernel(kernel_id).is_alive()
        )
        if tab.pupil is None:
            lessons.list_in(room.book, room.folder)
        elif wanted:
            seated = room.book.seat(tab.pupil, tab.browser)
            wanted = seated is not None and lessons.current(room.folder, seated[1]) == tab.notebook
            (room.see if seated else room.lose)(tab.pupil)
            if seated:
                group = seated[1]
                news |= {"hold": group.hold, "paused": bool(group.paused)}
                news["moved"] = not wanted
        if not wanted:
            await stop(kernels, kernel_id)
        self.finish(news | {"over": not wanted})

    @web.authenticated
    @authorized
    async def post(self, kernel_id: str) -> None:
        """The tab is closing."""
        await stop(self.kernel_manager, kernel_id)
        self.set_status(204)


async def stop(kernels: Any, kernel: str) -> None:
    """At once: its work is saved at every change, so it has nothing to finish."""
    with suppress(KeyError, web.HTTPError):  # It has stopped already.
        await kernels.shutdown_kernel(kernel, now=True)
