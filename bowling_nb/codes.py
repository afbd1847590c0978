"""The envelope of a code: BN, a version, a letter for the kind, the payload and a checksum.

Whoever stores something in a code declares its kind. Codes that users have stored must open for
ever: docs/formats.md gives the layout.
"""

import base64
import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

from bowling_nb.errors import BowlingError, quote

_DAMAGED = "This {} code is damaged: part of it is missing or mistyped. Copy the whole code again."
DAMAGED = _DAMAGED.format("game")
_UPGRADE = "Upgrade the package to open it."

_CHECKSUM_BYTES = 4
_DIGITS = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", "0123456789ABCDEFGHIJKLMNOPQRSTUV")
# Mail and word processors wrap a long code, quote it, add invisible breaks and restyle its hyphens.
_GAP = r"[\s\u00ad\u200b\ufeff>]*"
_DASH = rf"{_GAP}[-\u2010-\u2015\u2212]{_GAP}"
# A code never starts inside a word. With the B first, a search can skip from one B to the next.
_PREFIX = rf"[Bb](?<![A-Za-z0-9].){_GAP}[Nn]{_GAP}([0-9]{{1,4}}){_DASH}"
_OPENING = re.compile(_GAP + _PREFIX)
_HEADER = re.compile(rf"{_PREFIX}([A-Za-z]){_DASH}")
_PIECE = re.compile(rf"([A-Za-z2-7]+)(?![A-Za-z0-9]){_GAP}")
_BREAK = re.compile(r"[\r\n]")


class Kind(NamedTuple):
    """One kind of code. Its `version` is written, and every version up to that one opens."""

    name: str
    letter: str
    holds: str  # As in "This code holds the arcade game."
    opener: str  # As in "Open it with bn.play(resume=...)."
    version: int = 1
    noun: str = "game"  # As in "This game code is damaged."


class Contents(NamedTuple):
    """What a sound code holds."""

    kind: Kind
    version: int
    payload: bytes


class OtherKind(BowlingError):
    """A sound code that belongs somewhere else."""

    def __init__(self, kind: Kind) -> None:
        super().__init__(f"This code holds {kind.holds}. Open it with {kind.opener}.")
        self.kind = kind


class _Found(NamedTuple):
    version: int
    letter: str
    code: str
    payload: bytes | None  # None if the checksum fails.


_KINDS: dict[str, Kind] = {}


def declare(kind: Kind) -> Kind:
    """Make a kind known. Until then its codes pass for those of a newer release."""
    for other in _KINDS.values():
        if other.letter == kind.letter and other.name != kind.name:
            raise ValueError(f"The letter {kind.letter} already stands for {other.holds}.")
    _KINDS[kind.name] = kind
    return kind


# Declared here, so that a game which is handed one can say what it is.
declare(Kind("work", "W", "a pupil's work", "the lesson, or bn.Work.from_code(...)", noun="work"))


def pack(kind: str, payload: bytes) -> str:
    """The code for a payload of the kind so named. Base 32 survives a change of letter case."""
    header = f"BN{_KINDS[kind].version}-{_KINDS[kind].letter}-"
    return header + _base32(payload + _checksum(zlib.crc32(header.encode() + payload)))


def unpack(text: object, kind: str) -> bytes:
    """The payload of the one code in `text`, which must be sound and of this kind."""
    return read(text, kind).payload


def read(text: object, *kinds: str) -> Contents:
    """Open the one code in `text`. If `kinds` are named, any other is sent to its own opener."""
    noun = _KINDS[kinds[0]].noun if kinds else "game"
    found = _scan(text) if isinstance(text, str) else []
    if len(found) > 1:
        raise BowlingError(f"There is more than one {noun} code here. Give one at a time.")
    if not found and isinstance(text, str) and looks_like_code(text):
        raise BowlingError(_DAMAGED.format(noun))
    if not found:
        raise BowlingError(f"{quote(text)} is not a {noun} code. A code starts with BN1-.")
    version, letter, _, payload = found[0]
    kind = next((kind for kind in _KINDS.values() if kind.letter == letter), None)
    # A later version may have changed the checksum too.
    if version > (kind.version if kind else 1) or (kind is None and payload is not None):
        newer = f"a newer version of bowling_nb (format {version}, kind {letter})"
        if payload is None:
            raise BowlingError(f"This code is from {newer}, or is mistyped. {_UPGRADE}")
        raise BowlingError(f"This code is from {newer}. {_UPGRADE}")
    if kind is None or payload is None or version < 1:
        raise BowlingError(_DAMAGED.format(kind.noun if kind else noun))
    if kinds and kind.name not in kinds:
        raise OtherKind(kind)
    return Contents(kind, version, payload)


@contextmanager
def decoding() -> Iterator[None]:
    """A payload that makes no game is a damaged code, whichever way it fails."""
    try:
        yield
    except (struct.error, zlib.error, LookupError, ValueError, TypeError, RecursionError) as error:
        raise BowlingError(DAMAGED) from error


def find(text: str) -> list[str]:
    """Each different code in `text`, damaged or not, rid of remarks, quotes and line breaks."""
    return [found.code for found in _scan(text)]


def unwrapped(text: str, kind: str) -> str:
    """`text` with each sound code of this kind on one line. Other lines keep their numbers."""
    parts, done, owed = [], 0, ""
    for header, pieces in _stretches(text, _KINDS[kind].letter):
        if not pieces or not _BREAK.search(text, header.start(), pieces[-1].end(1)):
            continue
        found = _join(header, pieces)
        if found.payload is not None:
            letters = len(found.code.rpartition("-")[2])
            lengths = accumulate(len(piece[1]) for piece in pieces)
            end = next(p.end(1) for p, n in zip(pieces, lengths, strict=True) if n == letters)
            before = text[done : header.start()]
            if "\n" in before:
                before, owed = before.replace("\n", f"\n{owed}", 1), ""
            parts += [before, found.code]
            done, owed = end, owed + "\n" * text.count("\n", header.start(), end)
    return "".join(parts) + text[done:].replace("\n", f"\n{owed}", 1)


def letters(text: str) -> set[str]:
    """The letter of each kind of code in `text`. Far quicker than `find`, which decodes them."""
    return {header.groups()[-1].upper() for header in _HEADER.finditer(text)}


def start(text: str) -> int | None:
    """Where the first code in `text` begins, sound or not."""
    if looks_like_code(text):
        return 0
    return header.start() if (header := _HEADER.search(text)) else None


def looks_like_code(text: str) -> bool:
    """Does this text start as a code does, sound or not?"""
    return _OPENING.match(text) is not None


def _scan(text: str) -> list[_Found]:
    return list(dict.fromkeys(_join(header, pieces) for header, pieces in _stretches(text)))


def _stretches(text: str, letter: str = "") -> Iterator[tuple[re.Match[str], list[re.Match[str]]]]:
    """Each header, or each that has this `letter`, with the runs of letters that follow it."""
    for header, following in pairwise(chain(_HEADER.finditer(text), [None])):
        assert header is not None
        if letter not in ("", header[2].upper()):
            continue
        pieces, at, end = [], header.end(), following.start() if following else len(text)
        while piece := _PIECE.match(text, at, end):
            pieces.append(piece)
            at = piece.end()
        yield header, pieces


def _join(start: re.Match[str], runs: list[re.Match[str]]) -> _Found:
    """A space may be a line break or the start of a remark: only the checksum tells which."""
    version, letter, pieces = int(start[1]), start[2].upper(), [run[1].upper() for run in runs]
    header, body = f"BN{version}-{letter}-", "".join(pieces)
    digits = body.translate(_DIGITS) + "0" * (-len(body) % 8)  # Far quicker than `b32decode`.
    data = int(f"0{digits}", 32).to_bytes(len(digits) * 5 // 8, "big")
    crc, summed = zlib.crc32(header.encode()), 0
    for letters in accumulate(map(len, pieces)):
        end = letters * 5 // 8
        size = max(end - _CHECKSUM_BYTES, 0)
        crc, summed = zlib.crc32(data[summed:size], crc), size
        last = data[end // 5 * 5 : end]  # Encoding it again checks the last letter's spare bits.
        if data[size:end] == _checksum(crc) and _base32(last) == body[end // 5 * 8 : letters]:
            return _Found(version, letter, header + body[:letters], data[:size])
    return _Found(version, letter, header + body, None)


def _checksum(crc: int) -> bytes:
    return crc.to_bytes(_CHECKSUM_BYTES, "big")


def _base32(data: bytes) -> str:
    return base64.b32encode(data).decode().rstrip("=")
