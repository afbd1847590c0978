"""Files that a browser sends in pieces, since Jupyter refuses a message of over 10 MiB."""

import json
from collections.abc import Sequence

from markupsafe import Markup

from bowling_nb.classbook.handed_in import MOST_FILES, File
from bowling_nb.drawing.html import tag
from bowling_nb.errors import BowlingError, check_whole
from bowling_nb.spreadsheets import limits
from bowling_nb.widgets.base.panel import Message
from bowling_nb.widgets.board.class_view import ClassView
from bowling_nb.widgets.board.section import Section


def upload_button(label: str) -> Markup:
    """While it shows, a drop sends files too. upload.js checks the limits before it sends any."""
    most = {"bytes": limits.BYTES.most, "tooBig": str(limits.BYTES), "files": MOST_FILES}
    button = tag("button.bn-main", label, type="button", data_upload="")
    return button + tag("span", data_sending=json.dumps(most))


class TakesFiles(Section):
    """A section with an `upload_button`. The files stay in memory."""

    def __init__(self, view: ClassView) -> None:
        super().__init__(view)
        self._upload, self._data = "", bytearray()
        self._arrived: list[tuple[str, bytes]] = []

    def take_files(self, files: Sequence[File]) -> None:
        """All that were chosen together, once the last piece is here."""
        raise NotImplementedError

    def _do_piece(self, message: Message) -> None:
        size = check_whole("size", message.get("size"), 0, 2**53)
        upload, start = str(message.get("upload")), message.get("start")
        if start == 0:
            self._arrived = self._arrived if upload == self._upload else []
            self._upload, self._data = upload, bytearray()
        limits.check(size + sum(len(data) for _, data in self._arrived), limits.BYTES)
        piece = b"".join(message["buffers"])
        if upload != self._upload or start != len(self._data) or start + len(piece) > size:
            raise BowlingError("Part of the file went astray. Upload it again.")
        self._data += piece
        if len(self._data) < size:
            return
        self._arrived.append((str(message.get("name", "The file"))[:200], bytes(self._data)))
        self._data = bytearray()
        if not message.get("more") or len(self._arrived) == MOST_FILES:
            files, self._arrived = self._arrived, []
            self.take_files([File(*file, among_others=len(files) > 1) for file in files])
