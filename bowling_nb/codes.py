"""The envelope of a game code: BN, the format version, the kind of game, payload and checksum.

Codes that users have stored must open for ever. docs/formats.md gives the layout.
"""

import base64
import re
import zlib

from bowling_nb.errors import BowlingError, quote

VERSION = 1
KINDS = {"A": "arcade", "S": "solitaire"}
DAMAGED = "This game code is damaged: part of it is missing or mistyped. Copy the whole code again."

_LETTERS = {kind: letter for letter, kind in KINDS.items()}
_CHECKSUM_BYTES = 4
_START = re.compile(r"BN([0-9]{1,4})-")
_VERSION_1 = re.compile(r"BN1-([A-Z])-([A-Z2-7]+)")
# Mail and word processors wrap a long code, add invisible breaks and restyle its hyphens.
_PADDING = re.compile(r"[\s\u00ad\u200b\ufeff]")
_DASHES = re.compile(r"[\u2010-\u2015\u2212]")


def pack(kind: str, payload: bytes) -> str:
    """The code for one game. Base 32 survives a change of letter case."""
    header = f"BN{VERSION}-{_LETTERS[kind]}-"
    checksum = zlib.crc32(header.encode() + payload).to_bytes(_CHECKSUM_BYTES, "big")
    return header + base64.b32encode(payload + checksum).decode().rstrip("=")


def unpack(code: object, kind: str) -> bytes:
    """The payload of a sound code for this kind of game."""
    found, payload = _open(code)
    if found != kind:
        opener = "bn.play" if found == "arcade" else "bn.play_solitaire"
        raise BowlingError(f"This code holds the {found} game. Open it with {opener}(resume=...).")
    return payload


def kind_of(code: object) -> str:
    """Which game a sound code holds: "arcade" or "solitaire"."""
    return _open(code)[0]


def looks_like_code(text: str) -> bool:
    """Does this text start as a game code does, sound or not?"""
    return _START.match(_tidy(text)) is not None


def _tidy(text: str) -> str:
    return _DASHES.sub("-", _PADDING.sub("", text)).upper()


def _open(code: object) -> tuple[str, bytes]:
    text = _tidy(code) if isinstance(code, str) else ""
    start = _START.match(text)
    if start is None:
        raise BowlingError(f"{quote(code)} is not a game code. A code starts with BN{VERSION}-.")
    if int(start[1]) > VERSION:
        raise BowlingError(
            f"This game code is from a newer version of bowling_nb (format {start[1]}). "
            "Upgrade the package to open it."
        )
    parts = _VERSION_1.fullmatch(text)
    if parts is None or parts[1] not in KINDS:
        raise BowlingError(DAMAGED)
    kind, body = KINDS[parts[1]], parts[2]
    try:
        payload = base64.b32decode(body + "=" * (-len(body) % 8))[:-_CHECKSUM_BYTES]
    except ValueError:
        raise BowlingError(DAMAGED) from None
    # Packing again checks the checksum, and the spare bits of the last letter with it.
    if pack(kind, payload) != text:
        raise BowlingError(DAMAGED)
    return kind, payload
