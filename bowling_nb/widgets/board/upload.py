"""A file that a browser sends in pieces, since Jupyter refuses a message of over 10 MiB."""

from bowling_nb.board import limits
from bowling_nb.errors import BowlingError, check_whole
from bowling_nb.widgets.base.panel import Message

LONGEST_PASTE = 500_000
# What upload.js needs of a page, as `data["limits"]`.
LIMITS = {"bytes": limits.BYTES.most, "tooBig": str(limits.BYTES), "paste": LONGEST_PASTE}


class Upload:
    """The kernel's half of upload.js. The file stays in memory."""

    def __init__(self) -> None:
        self._id, self._data = "", bytearray()

    def add(self, message: Message) -> bytes | None:
        """Take one "piece" message. The last one gives the whole file."""
        size = check_whole("size", message.get("size"), 0, 2**53)
        limits.check(size, limits.BYTES)
        upload, start = str(message.get("upload")), message.get("start")
        if start == 0:
            self._id, self._data = upload, bytearray()
        piece = b"".join(message["buffers"])
        if upload != self._id or start != len(self._data) or len(self._data) + len(piece) > size:
            raise BowlingError("Part of the file went astray. Upload it again.")
        self._data += piece
        if len(self._data) < size:
            return None
        data, self._data = bytes(self._data), bytearray()
        return data
