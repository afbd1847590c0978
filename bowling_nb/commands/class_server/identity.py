"""Who is asking. A browser is known by a signed cookie, and reaches only the kernels it started."""

import secrets
import time
from typing import Any

from jupyter_server.auth import Authorizer, IdentityProvider, User
from jupyter_server.services.kernels.websocket import KernelWebsocketHandler
from tornado.web import RequestHandler

_YEAR = 365
_MESSAGES_A_SECOND = 100  # A dragged slider sends about 60.
_BURST = 5 * _MESSAGES_A_SECOND


def read_cookie(handler: RequestHandler, name: str, days: float = _YEAR) -> str:
    return (handler.get_signed_cookie(_own(handler, name), max_age_days=days) or b"").decode()


def write_cookie(handler: RequestHandler, name: str, value: str) -> None:
    handler.set_signed_cookie(_own(handler, name), value, _YEAR, httponly=True, samesite="Lax")


def browser_of(handler: RequestHandler) -> str:
    """This browser's id, which it is given now if it has none."""
    browser = read_cookie(handler, "browser") or secrets.token_hex(16)
    write_cookie(handler, "browser", browser)
    return browser


def _own(handler: RequestHandler, name: str) -> str:
    """Cookies take no notice of the port, so two folders' servers need names of their own."""
    return f"bowling-{handler.settings['cookie_tag']}-{name}"


class ByBrowser(IdentityProvider):
    """There is no login page, and no token."""

    def get_user(self, handler: RequestHandler) -> User | None:
        browser = read_cookie(handler, "browser")
        return User(browser) if browser else None

    def get_handlers(self) -> list[Any]:
        return []

    def is_token_authenticated(self, handler: RequestHandler) -> bool:
        return False


class OwnKernel(Authorizer):
    def is_authorized(self, handler: Any, user: User, action: str, resource: str) -> bool:
        tab = handler.settings["room"].tabs.get(handler.path_kwargs.get("kernel_id"))
        return resource == "kernels" and bool(tab and tab.ready and tab.browser == user.username)


class Channel(KernelWebsocketHandler):
    """A page's line to its kernel, which is cut if it floods.

    Voila's own class hides cells' code only in Jupyter's newer wire protocol, and a binary message
    in the older one hangs it. Here no line opens until the last cell has run.
    """

    _allowance, _last = float(_BURST), 0.0

    def open(self, *args: Any, **kwargs: Any) -> Any:
        self.set_nodelay(True)  # Or each of a verdict's small messages would wait for the last.
        return super().open(*args, **kwargs)  # type: ignore[no-untyped-call]

    def on_message(self, message: bytes | str) -> None:
        now = time.monotonic()
        earned = (now - self._last) * _MESSAGES_A_SECOND
        self._allowance, self._last = min(self._allowance + earned, _BURST) - 1, now
        if self._allowance < 0:
            self.close(1008, "Too many messages")
        else:
            super().on_message(message)  # type: ignore[no-untyped-call]
