"""The kernel's side of a pupil's work panel: their name, and the way out and in for their work."""

from contextlib import suppress

from markupsafe import Markup

from bowling_nb.codes import OtherKind
from bowling_nb.course.session import LessonSession
from bowling_nb.course.work import Work, check_name, name_key
from bowling_nb.errors import BowlingError
from bowling_nb.widgets.base.panel import Message, Page, Panel
from bowling_nb.widgets.base.place import Place, shortened
from bowling_nb.widgets.lesson.environment import Environment


class WorkPanel(Panel):
    """It exists only once a lesson has a view. Its script saves the work in the browser.

    The first card and the look back each draw it, and so does the page's header.
    """

    _script = "lesson/work_panel.js"
    _styles = ("lesson/work_panel.css",)

    def __init__(self, session: LessonSession, environment: Environment) -> None:
        self._session, self._environment = session, environment
        self._fixed = environment.in_class or bool(session.plan.pupil and not environment.on_page)
        self._browser_saves = True
        self._restored: str | None = None  # Whose copies the browser has finished handing over.
        super().__init__(Markup())
        session.listen(self._publish, self._on_close)
        self._publish()

    def place(self, kind: str, name: str) -> Place:
        """Where the browser keeps what this pupil does to one part of the lesson."""
        environment, work = self._environment, self._session.work
        pupil = "" if environment.in_class else name_key(work.pupil)  # There the scope says who.
        part = shortened(environment.storage_scope, work.lesson, kind, name)
        ready = self._restored == name_key(work.pupil)
        return Place(f"{part}-{shortened(pupil)}", True, ready, f"{part}-{shortened('')}")

    @property
    def saves(self) -> bool:
        """Does the work outlast this kernel, anywhere?"""
        session = self._session
        return self._browser_saves or bool(
            session.store and session.work.pupil and not session.trouble
        )

    @property
    def warning(self) -> str:
        """What to tell a pupil whose work is not being saved everywhere that it should be."""
        session = self._session
        if session.trouble and self._browser_saves:
            return f"{session.trouble} Your work is saved only in this browser. Tell your teacher."
        if self._browser_saves:
            return ""
        if self.saves:
            return "This browser cannot save your work. It is saved only where the lesson runs."
        return f"Your work is not being saved. {session.trouble} Use Hand in, and keep the code."

    def start_saving(self) -> "WorkPanel":
        """A browser shows the lesson, or is about to: fetch the stored work, and keep it."""
        self._session.store = self._session.store or self._environment.store(self._session)
        with suppress(BowlingError):  # The store says what is wrong.
            self._environment.fetch_news(self._session)
        self._session.start(self._session.work.pupil)
        return self

    def _do_hello(self, message: Message) -> None:
        self.start_saving()

    def _do_news(self, message: Message) -> None:
        self._environment.fetch_news(self._session)
        self._session.tell()

    def _do_start(self, message: Message) -> None:
        self._check_free()
        self._session.start(check_name(message.get("name")))

    def _do_leave(self, message: Message) -> None:
        self._check_free()
        self._session.start("")

    def _do_rename(self, message: Message) -> None:
        self._check_free()
        name = check_name(message.get("name"))
        in_browser = message.get("taken") and not self._session.work.is_by(name)
        if in_browser or self._session.is_taken(name):
            raise BowlingError(
                f"“{name}” already has work in this lesson on this computer. Choose another name. "
                "If that work is yours, press I am someone else, and start as them."
            )
        self._session.rename(name)

    def _do_restored(self, message: Message) -> None:
        self._restored = name_key(str(message.get("name")))
        self._session.tell()

    def _do_restore(self, message: Message) -> None:
        """A copy from the browser's own storage, which must never change who is working."""
        work = Work.from_code(message.get("code", ""))
        if self._session.work.is_by(work.pupil):
            self._environment.take_in(self._session, work)
        else:
            raise BowlingError("That copy is another pupil's.")

    def _do_open(self, message: Message) -> None:
        try:
            work, mine = Work.from_code(message.get("code", "")), self._session.work
        except OtherKind as other:  # Its own words are for somebody who writes Python.
            raise BowlingError(f"That code holds {other.kind.holds}, so paste it there.") from None
        if self._fixed or not work.pupil:  # They stay who they are.
            mine.merge(work.named(mine.pupil, 0) if not work.pupil else work)
            work = work.named(mine.pupil, mine.renamed)
        self._environment.take_in(self._session, work)

    def _do_saving(self, message: Message) -> None:
        self._browser_saves = bool(message.get("works"))
        self._session.tell()

    def _check_free(self) -> None:
        if self._environment.in_class:
            raise BowlingError("The name comes from the class. Your teacher can change it.")
        if self._fixed:
            raise BowlingError("The name comes from the first cell. Change pupil= there.")

    def _describe(self) -> Page:
        work = self._session.work
        return Page(
            data={
                "scope": self._environment.storage_scope,
                "lesson": work.lesson,
                "pupil": work.pupil,
                "started": work.started,
                "fixed": self._fixed,
                "inClass": self._environment.in_class,
                "begun": bool(work.events),
                "code": work.code,
                "score": f"{work.solved} of {work.total} solved" if work.total else "",
                "warning": self.warning,
                "trouble": bool(self._session.trouble),
                "saves": self.saves,
                "stored": self._session.store is not None,
            }
        )

    def _snapshot(self) -> dict[str, object]:
        return {}
