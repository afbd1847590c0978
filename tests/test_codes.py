import random
import textwrap
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bowling_nb import BowlingError, codes, games

CODE = codes.pack("arcade", b"ten pins!")


@given(st.sampled_from(["arcade", "solitaire"]), st.binary())
def test_a_payload_survives(kind, payload):
    code = codes.pack(kind, payload)
    assert (codes.read(code).kind.name, codes.unpack(code, kind)) == (kind, payload)


@pytest.mark.parametrize(
    "pasted",
    [f"  {CODE}\r\n", CODE.lower(), f"{CODE[:12]}\n{CODE[12:]}", CODE.replace("-", "\u2011")],
)
def test_pasting_is_forgiven(pasted):
    assert codes.looks_like_code(pasted)
    assert codes.unpack(pasted, "arcade") == b"ten pins!"


def test_every_slip_of_one_letter_is_caught():
    for at in range(len("BN1-"), len(CODE)):
        typos = [CODE[:at] + letter + CODE[at + 1 :] for letter in ["", *"ABSZ270"]]
        for slip in {CODE[:at], *typos} - {CODE}:
            with pytest.raises(BowlingError, match="damaged"):
                codes.read(slip)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (CODE.replace("BN1", "BN2"), "newer version"),
        (codes.pack("solitaire", b""), "holds the solitaire game.*play_solitaire"),
        ("X 7/ 9-", "not a game code"),
        (None, "not a game code"),
    ],
)
def test_a_refusal_gives_its_reason(code, message):
    with pytest.raises(BowlingError, match=message):
        codes.unpack(code, "arcade")


@given(st.text().map("BN1-A-{}".format) | st.text())
def test_any_text_is_a_code_or_a_bowling_error(text):
    with suppress(BowlingError):
        assert [codes.pack("arcade", codes.unpack(text, "arcade"))] == codes.find(text)


@pytest.mark.parametrize(
    "text",
    [
        f"{CODE}.",
        f'"{CODE}"',
        f"“{CODE}”, I think",
        f"My game: {CODE} was a good one",
        f"see ({CODE[:15]}\r\n> {CODE[15:]} thanks)!",
        f"{CODE} or {CODE.lower()}",
    ],
)
def test_a_code_is_found_amid_other_words(text):
    assert codes.find(text) == [CODE]
    assert text[codes.start(text) :].startswith("BN1-A-")
    assert codes.unpack(text, "arcade") == b"ten pins!"


def test_a_code_never_starts_inside_a_word():
    assert codes.find(f"IS{CODE} 4{CODE}") == []
    assert codes.find(f"IS-{CODE}") == [CODE]


def test_two_codes_are_both_found_and_neither_is_guessed_at():
    other = codes.pack("solitaire", b"cards")
    assert codes.find(f"{CODE} {other}") == [CODE, other]
    with pytest.raises(BowlingError, match="more than one"):
        codes.unpack(f"{CODE} {other}", "arcade")


@pytest.fixture
def kinds(monkeypatch):
    monkeypatch.setattr(codes, "_KINDS", dict(codes._KINDS))
    return codes._KINDS


def test_each_kind_has_its_own_version(kinds):
    first = codes.declare(codes.Kind("diary", "D", "a diary", "read_diary(...)", noun="diary"))
    old = codes.pack("diary", b"old")
    codes.declare(first._replace(version=2))
    new = codes.pack("diary", b"new")
    assert [codes.read(code)[1:] for code in (old, new)] == [(1, b"old"), (2, b"new")]
    assert codes.pack("arcade", b"ten pins!") == CODE
    with pytest.raises(BowlingError, match=r"holds a diary\. Open it with read_diary"):
        games.from_code(old)
    with pytest.raises(BowlingError, match="diary code is damaged"):
        codes.read(old[:-2])

    codes.declare(first)
    with pytest.raises(BowlingError, match=r"newer version.*kind D\)\. Upgrade"):
        codes.read(new)
    del kinds["diary"]
    with pytest.raises(BowlingError, match=r"newer version.*kind D\)\. Upgrade"):
        codes.read(old)


def test_two_kinds_cannot_share_a_letter(kinds):
    with pytest.raises(ValueError, match="already stands for the arcade game"):
        codes.declare(codes.Kind("archery", "A", "archery", "shoot()"))


def test_a_long_wrapped_code_opens():
    payload = random.Random(1).randbytes(40_000)
    mail = textwrap.fill(codes.pack("arcade", payload), 60) + "\nSent from my phone"
    assert codes.unpack(mail, "arcade") == payload
