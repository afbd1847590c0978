from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bowling_nb import BowlingError, codes

CODE = codes.pack("arcade", b"ten pins!")


@given(st.sampled_from(["arcade", "solitaire"]), st.binary())
def test_a_payload_survives(kind, payload):
    code = codes.pack(kind, payload)
    assert (codes.kind_of(code), codes.unpack(code, kind)) == (kind, payload)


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
                codes.kind_of(slip)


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
        assert codes.pack("arcade", codes.unpack(text, "arcade")) == text.upper()
