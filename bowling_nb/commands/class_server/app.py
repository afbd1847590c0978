"""Voila, less every route that would list, read or render whatever a visitor names."""

import logging
import shutil
from collections.abc import Callable
from typing import Any

from jupyter_server.services.kernels.handlers import KernelHandler
from tornado import web
from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop
from traitlets.config import Config
from voila.app import Voila

from bowling_nb.commands.class_server import handlers, identity
from bowling_nb.commands.class_server.kernels import WarmKernelManager
from bowling_nb.commands.class_server.room import Room
from bowling_nb.pages.page import TEMPLATE

LARGEST_MESSAGE = 2**18
CULLED_AFTER = 30  # Seconds without a page, for a kernel whose tab closed without a word.
_KERNEL = r"(?P<kernel_id>[\w-]+)"
# For code, for Notebook 7, and the widget manager that Voila has its own copy of.
_NEEDLESS = [
    "jupyterlab_pygments",
    "@jupyter-notebook/lab-extension",
    "@jupyter-widgets/jupyterlab-manager",
]
_FRONT_END = ("/voila/static/", "/voila/api/themes/", "/voila/labextensions/")


class _KernelModel(KernelHandler):
    SUPPORTED_METHODS = ("GET",)


class _QuickGzip(web.GZipContentEncoding):
    GZIP_LEVEL = 2  # Every pupil fetches megabytes of scripts in the same few seconds.


class ClassServer(Voila):  # type: ignore[misc]
    def __init__(self, room: Room, sockets: list[Any], on_ready: Callable[[], None]) -> None:
        super().__init__(config=_config(room), log_level=logging.ERROR)
        self.log.setLevel(logging.ERROR)  # Or it would make a record of every message, to drop it.
        logging.getLogger("tornado.general").setLevel(logging.ERROR)  # Her terminal stays readable.
        self._room, self._sockets, self._on_ready = room, sockets, on_ready

    def load_config_file(self, *args: object, **kwargs: object) -> None:
        """None: a setting made for other uses of Voila must not open this one up."""

    def init_settings(self) -> dict[str, Any]:
        settings: dict[str, Any] = super().init_settings()
        self.kernel_manager.allowed_message_types.remove("shutdown_request")
        book = self._room.book
        return settings | {
            "room": self._room,
            "cookie_secret": book.secret("cookies"),
            "cookie_tag": book.secret("tag")[:6],
            "teacher_secret": book.secret("teacher"),
            "login_url": "/",
            "xsrf_cookies": True,
            "websocket_max_message_size": LARGEST_MESSAGE,
            "websocket_compression_options": {"compression_level": 1},
            "log_function": lambda handler: None,  # Addresses hold the join code and her secret.
        }

    def init_handlers(self) -> list[Any]:
        page = {
            "template_paths": self.template_paths,
            "config": self.config,
            "voila_configuration": self.voila_configuration,
        }
        return [
            *(route for route in super().init_handlers() if route[0].startswith(_FRONT_END)),
            (rf"/api/kernels/{_KERNEL}", _KernelModel),
            (rf"/api/kernels/{_KERNEL}/channels", identity.Channel),
            (rf"/(?:pulse|voila/api/shutdown)/{_KERNEL}", handlers.Pulse),
            (r"/join/([^/]+)/?", handlers.Join, page),
            (r"/teacher(/preview|)/?", handlers.Teacher, page),
            (r"/(\w{6}|)/?", handlers.Home, page),
            (r".*", web.ErrorHandler, {"status_code": 404}),
        ]

    def listen(self) -> None:
        """On sockets that are bound already, so that a busy port was told and not stepped over."""
        self.app.add_transform(_QuickGzip)
        HTTPServer(self.app, max_body_size=LARGEST_MESSAGE).add_sockets(self._sockets)
        self.ioloop = IOLoop.current()
        self.ioloop.add_callback(self._on_ready)
        try:
            self.ioloop.start()
        except KeyboardInterrupt:
            pass
        finally:
            # The kernels end with this process, and their work is saved already.
            shutil.rmtree(self.connection_dir, ignore_errors=True)


def _config(room: Room) -> Config:
    config = Config()
    config.Voila.update(
        root_dir=str(room.folder),
        identity_provider_class=identity.ByBrowser,
        authorizer_class=identity.OwnKernel,
    )
    config.VoilaConfiguration.update(
        template=TEMPLATE,
        allow_template_override="NO",
        allow_theme_override="NO",
        extension_denylist=_NEEDLESS,
        prelaunch_hook=handlers.seat_the_page,
    )
    config.MappingKernelManager.update(
        cull_idle_timeout=CULLED_AFTER, cull_interval=5, cull_busy=True
    )
    config.MultiKernelManager.kernel_manager_class = (
        f"{WarmKernelManager.__module__}.{WarmKernelManager.__name__}"
    )
    config.KernelManager.autorestart = False
    return config
