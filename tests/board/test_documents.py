"""Work inside what schools' systems give a teacher, by `read_work` and on the board alike."""

import io
import json
import struct
import textwrap
import tracemalloc
import zipfile
from dataclasses import replace
from email.message import EmailMessage
from pathlib import Path

import pytest

import bowling_nb as bn
from bowling_nb import arcade
from bowling_nb.classbook.handed_in import File, HandedIn
from bowling_nb.classbook.reading import Files
from bowling_nb.course.events import Event, Item
from tests.board.sheets import as_workbook
from tests.board.simulated import worked

CASES = json.loads((Path(__file__).parents[1] / "data/everyday-inputs.json").read_text("utf-8"))
ANN, BO = worked("Ann").work, worked("Bo").work


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def word_file(*paragraphs):
    """Word cuts text into runs wherever it likes."""
    runs = ("</w:t></w:r><w:r><w:t>".join(textwrap.wrap(text, 50)) for text in paragraphs)
    body = "".join(f"<w:p><w:pPr/><w:r><w:t>{run}</w:t></w:r></w:p>" for run in runs)
    return zipped({"word/document.xml": f"<w:document><w:body>{body}</w:body></w:document>"})


def mail(text, html=None, **attached):
    message = EmailMessage()
    message["Subject"] = "Mein Ergebnis für heute"
    message.set_content(text, cte="base64")
    if html:
        message.add_alternative(html, "html")
    for name, content in attached.items():
        kind = {} if isinstance(content, EmailMessage) else {"maintype": "a", "subtype": "b"}
        message.add_attachment(content, filename=name, **kind)
    return message


def wrapped(code, start=""):
    return "\r\n".join(start + line for line in textwrap.wrap(code, 60))


def by_upload(name, data):
    (opened,) = Files("standard", None).add([File(name, data)])
    return HandedIn.of([*opened.works, *opened.troubles])


@pytest.fixture(params=["read_work", "the board"])
def read(request, tmp_path):
    def by_path(name, data):
        (tmp_path / name).write_bytes(data)
        return bn.read_work(tmp_path / name)

    return by_path if request.param == "read_work" else by_upload


@pytest.mark.parametrize(
    "case", [c for c in CASES if c["call"] == "read_work"], ids=lambda c: c["kind"]
)
def test_an_everyday_file(case, tmp_path):
    for name, content in case["files"].items():
        data = content.encode() if isinstance(content, str) else zipped(content["zip"])
        (tmp_path / name).write_bytes(data)
    handed_in, board = bn.read_work(tmp_path), bn.class_board(tmp_path)
    assert ([w.pupil for w in handed_in.works], handed_in.problems) == (case["pupils"], [])
    assert sorted(pupil.name for pupil in board._view.pupils) == case["pupils"]
    assert board._page["slots"]["troubles"] == ""


FILES = {
    "word": word_file("Ann", ANN.code, "Thanks", BO.code),
    "page": f"<div>Hi, all</div><p>{wrapped(ANN.code).replace('-', '&#8209;')}</p>Bo, 9B, "
    f"<b>{BO.code[:9]}</b><wbr>{BO.code[9:]}<br>Bye, then".encode("utf-16"),
    "mail": mail(f"{ANN.code}\n{BO.code}", f"<p>{ANN.code}</p><p>{BO.code}</p>").as_bytes(),
    "attached": mail("Hi", ann=ANN.code.encode(), bo=word_file(BO.code)).as_bytes(),
    "forwarded": mail("See", a=mail(ANN.code), b=mail("", work=BO.code.encode())).as_bytes(),
    "mailbox": b"".join(mail("Hi", a=w.code.encode()).as_bytes(unixfrom=True) for w in (ANN, BO)),
    "nested": zipped(
        {
            "Ann/": "",
            "Ann/work.zip": zipped({"a.xlsx": as_workbook([["Ann", ANN.code]])}),
            "Bo/sent.eml": mail(BO.code).as_bytes(),
            "__MACOSX/Bo/._sent.eml": "\0\5",
        }
    ),
    "quoted": f"Here: {wrapped(ANN.code, '> ')} and {wrapped(BO.code)}. Thanks".encode(),
    "broken at a hyphen": f"BN1-\nW-\n{ANN.code[6:]}\nBo\n{BO.code}".encode(),
}


@pytest.mark.parametrize("kind", FILES)
def test_work_is_found_whatever_the_file_is_called(kind, read):
    handed_in = read("download", FILES[kind])
    assert (sorted(handed_in.works, key=repr), handed_in.problems) == ([ANN, BO], [])


def test_each_file_in_a_zip_that_gives_no_work_is_named(read):
    files = {"a.pdf": "%PDF-1", "b.eml": mail("Sorry").as_bytes(), "c.docx": word_file("Hi")[:-30]}
    files |= {"d.txt": ANN.code, "e.docx": word_file(BO.code[:-9]), "f.txt": ""}
    files |= {"g.zip": zipped({"bo": BO.code}, zipfile.ZIP_BZIP2)}
    handed_in = read("all.zip", zipped(files))
    assert handed_in.works == [ANN]
    causes = {"a.pdf": "PDF", "b.eml": "no work code", "c.docx": "damaged"}
    causes |= {"e.docx, row 1": "code is damaged", "f.txt": "empty", "g.zip/bo": "unusual method"}
    assert [t.where for t in handed_in.problems] == [f"all.zip/{name}" for name in causes]
    assert all(causes[t.where.removeprefix("all.zip/")] in t.message for t in handed_in.problems)


def test_an_attachment_is_named_as_its_sender_named_it(read):
    data = mail(ANN.code, x=b"%PDF-1").as_bytes().replace(b'"x"', b'"=?utf-8?q?Zo=C3=AB.pdf?="')
    assert [trouble.where for trouble in read("a.eml", data).problems] == ["a.eml/Zoë.pdf"]


def test_a_web_pages_table_says_who_gave_no_code(read):
    rows = [("Name", "Code"), ("Ann", f"<p>Here</p><p>{ANN.code}</p>"), ("Cy", "I lost it")]
    table = "\n".join(f"<tr>\n<td>{name}</td>\n<td>{code}</td></tr>" for name, code in rows)
    handed_in = read("a.html", f"<h1>Replies</h1><table>{table}</table>".encode())
    assert (handed_in.works, [t.beside for t in handed_in.problems]) == ([ANN], ["Cy, I lost it"])


def test_rows_after_a_wrapped_code_keep_their_numbers(read):
    lines = wrapped(ANN.code).splitlines()
    (trouble,) = read("a.txt", "\n".join([*lines, BO.code[:-9]]).encode()).problems
    assert trouble.where == f"a.txt, row {len(lines) + 1}"


def test_a_game_in_a_zipped_email_counts_once():
    game = arcade.Game()
    game.throw(0, 1)
    data = zipped({"a.eml": mail(game.code, f"<p>{game.code}</p>").as_bytes()})
    (opened,) = (files := Files("standard", None)).add([File("a.zip", data)])
    files.go_on(10)
    assert [found.code for found in opened.games] == [game.code]


def test_an_opendocument_text_is_read_and_its_spreadsheet_refused(read):
    def saved(kind):
        files = {"mimetype": f"application/vnd.oasis.opendocument.{kind}"}
        return zipped(files | {"content.xml": f"<text:p>{ANN.code}</text:p>"}, zipfile.ZIP_STORED)

    assert read("a.odt", saved("text")).works == [ANN]
    with pytest.raises(bn.BowlingError, match="Save it as CSV or XLSX"):
        read("a.ods", saved("spreadsheet"))


def refusals(read, data):
    try:
        return " ".join(trouble.message for trouble in read("big.zip", data).problems)
    except bn.BowlingError as error:
        return str(error)


def nested(data, times):
    return nested(zipped({"inner.zip": data}), times - 1) if times else data


def heavy_code(pupil):
    """Two thousand letters or so, which unpack to nearly 2 MB."""
    words = Event(ANN.started, "wrote", "own_words", "a" * 1_900_000)
    return replace(ANN, pupil=pupil, events=(words,)).code


TOO_MUCH = {
    "20 MB once unpacked": lambda: zipped({"a.docx": zipped({"word/document.xml": " " * 2**25})}),
    "once unpacked": lambda: zipped(dict.fromkeys("abc", zipped({"a.pdf": "%PDF-" * 2**21}))),
    "2,000 files": lambda: zipped(
        dict.fromkeys("ab", zipped(dict.fromkeys(map(str, range(1001)), "")))
    ),
    "100,000 rows": lambda: zipped(dict.fromkeys("ab", "a" + "\n" * 60_000 + "b")),
    "one inside another": lambda: nested(ANN.code, 6),
    "1,000,000 tags": lambda: zipped({"a.html": "<b>" * 1_000_001}),
    "far too long": lambda: b"Content-Type: text/plain" + b";\n a=b" * 1000,
    "20 MB of work": lambda: "\n".join([heavy_code("Ann")] * 200).encode(),
    "1,000 questions": lambda: replace(
        ANN, items=tuple(Item("exercise", str(n), "") for n in range(1001)), events=()
    ).code.encode(),
}


@pytest.mark.parametrize("limit", TOO_MUCH)
def test_the_limits_hold_however_a_file_is_packed(limit, read):
    assert limit in refusals(read, TOO_MUCH[limit]())


def test_files_that_come_together_share_one_allowance(read):
    code = heavy_code("Ann")
    handed_in = read("a.zip", zipped({f"{n}.txt": code for n in range(13)} | {"bo": BO.code}))
    assert [work.pupil for work in handed_in.works] == ["Ann", "Bo"]
    assert [t.where for t in handed_in.problems] == ["a.zip/11.txt", "a.zip/12.txt"]


@pytest.mark.parametrize("member", ["a.txt", "word/document.xml", "xl/workbook.xml"])
def test_a_member_that_understates_its_size_is_not_unpacked(member):
    size = 30_000_000
    data = zipped({member: bytes(size)}).replace(struct.pack("<I", size), struct.pack("<I", 99))
    tracemalloc.start()
    try:
        told = refusals(by_upload, data)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert ("damaged" in told, peak < size / 3) == (True, True)
