import codecs
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from support import page

from pacgeo.check import fix
from pacgeo.page.source.disk import MAX_PAGE_BYTES, decode
from pacgeo.page.source.files import is_notebook

PAGE = page("# 样本\n\n一共需要 [335](=m) 个样本，另有 7 个。", "m = 672 / 2  # 注释")

SAVED = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "mixed line ends": lambda text: text.replace("\n", "\r\n", 1).encode(),
    "UTF-16 LE": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "UTF-16 BE": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "GB18030 with a BOM": lambda text: ("\ufeff" + text).encode("gb18030"),
    "UTF-16 with no BOM": lambda text: text.encode("utf-16-le"),
    "GB18030": lambda text: text.encode("gb18030"),
    "no last newline": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_reads_and_fixes_files_as_people_save_them(check_file, save):
    verdict = check_file(save(PAGE), name="第一 章.MD")
    found = [(f.kind, f.line, f.column) for f in verdict.findings]
    assert found == [("stale", 3, 6), ("untied", 3, 23)]
    fix.changes(verdict.findings)[0].write()
    assert verdict.path.read_bytes() == save(PAGE.replace("335", "336"))


@pytest.mark.parametrize(
    ("data", "line", "cause"),
    [
        ("Привет, мир".encode("cp1251"), 1, "0xf0"),
        (b"a\nb\0c", 2, "0x00"),
        ("样本\n样本\n".encode() * 9 + b"\xff", 19, "0xff"),
        (b"a" * (MAX_PAGE_BYTES + 1), 1, f"{MAX_PAGE_BYTES:,}"),
    ],
    ids=range(4),
)
def test_what_is_ambiguous_is_refused_with_its_cause(check_file, data, line, cause):
    (finding,) = check_file(data).findings
    assert (finding.kind, finding.line) == ("broken", line)
    assert cause in finding.message


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("It’s the user’s choice", "cp1252"),
        ("a\nnaïve café", "latin-1"),
        ("一共需要這麼多個樣本", "big5"),
        ("これは日本語です", "shift-jis"),
        ("\x1b[32mPassed\x1b[0m", "ascii"),
        ("a\n" * 200_000 + "样", "utf-8"),
    ],
    ids=range(6),
)
def test_other_encodings(text, encoding):
    assert decode(Path("a.md"), text.encode(encoding)).text == text


@given(st.text("样本的个数小丘，。“”εδé $=\n#ab", max_size=40))
@example("## 小丘，针，点")
@example("# coding: gb18030 é")
def test_valid_utf8_is_never_taken_for_anything_else(text):
    file = decode(Path("a.md"), text.encode())
    assert (file.saved, file.rewritten()) == (text, text.encode())


def test_a_markdown_file_is_opened_once_a_version_to_tell_a_notebook(tmp_path, monkeypatch):
    path, opened, open_file = tmp_path / "page.md", [], Path.open
    for text, expected in [("Text", False), ("---\nkernelspec: {}\n---\n", True), ("Text", False)]:
        path.write_text(text)
        with monkeypatch.context() as patch:
            patch.setattr(Path, "open", lambda *each: opened.append(1) or open_file(*each))
            assert [is_notebook(path), is_notebook(path)] == [expected, expected]
    assert len(opened) <= 3
