"""Drive a widget as the browser does, with no browser."""

import json
import zlib


def send(widget, action, buffers=(), **details):
    """Send one request, on the current turn unless told otherwise. Returns the error, or ""."""
    message = {"action": action, "turn": widget._page["data"].get("turn"), **details}
    widget._handle_custom_msg(message, list(buffers))
    return widget._reply["error"]


def set_controls(widget, **values):
    return send(widget, "set", values=values)


def status(widget):
    return widget._page["status"]


def slot(widget, name):
    return widget._page["slots"][name]


def film(widget):
    return json.loads(zlib.decompress(widget._film["reel"]))
