import markdown
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import block, command, make_book, write

from pacgeo.check import fix
from pacgeo.page.source import snippet_lines
from pacgeo.page.source.snippets import Snippets
from pacgeo.page.source.spans import File, Source

FILES = {
    "a.md": "one\n\n  two\r\n  three\nfour\n",
    "empty.md": "",
    "loop.md": "round\n--8<-- 'loop.md'\n\t--8<-- 'a.md:3:4'",
    "parts.py": (
        "top\n  # --8<-- [start:x]\n  in x\n  # --8<-- [start:y]\n\n    in y\n  # --8<-- [end:y]\n"
        "  a ;--8<-- [start:z] b\n  ;--8<-- 'a.md'\n  --8<-- 'a.md:1:1'\n  # --8<-- [end:x]\n"
    ),
}
TARGETS = [
    *FILES,
    *("a.md:3", "a.md::2", "a.md:1:1,3:4", "a.md:-2", "a.md:9:9", "gone.md", "; a.md"),
    *("parts.py:x", "parts.py:y", "parts.py:z", "parts.py:3:6", "../outside.md"),
]
LINES = [
    *(f'--8<-- "{target}"' for target in TARGETS),
    *TARGETS,
    *("", "text", "--8<--", "-8<-", ";--8<--", ';;--8<-- "a.md"'),
    *("<!-- --8<-- [start:s] -->", "a ;--8<-- [end:s] b"),
]
OPTIONS = [{}, {"dedent_subsections": True}, {"auto_append": ["a.md", "parts.py:y"]}]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write(tmp_path_factory.mktemp("snippets"), FILES)


def by_the_extension(text, folder, options):
    settings = {"pymdownx.snippets": {"base_path": [folder], **options}}
    md = markdown.Markdown(extensions=list(settings), extension_configs=settings)
    return "\n".join(md.preprocessors["snippet"].run(text.split("\n")))


@settings(max_examples=300)
@given(
    st.lists(st.tuples(st.sampled_from(["", "    ", "\t"]), st.sampled_from(LINES)), max_size=6),
    st.sampled_from(OPTIONS),
)
def test_the_text_is_the_extensions_and_each_character_is_traced(folder, lines, options):
    text = "\n".join(["Top", *map("".join, lines)])
    page = Source.of(File(folder / "page.md", text))
    whole = Snippets((folder,), options).include(page, lambda _: None)
    assert whole.text == by_the_extension(text, folder, options)
    assert by_the_extension(snippet_lines.escaped(whole.text), folder, {}) == whole.text
    for offset, char in enumerate(whole.text):
        file, at = whole.place(offset)
        made_up = char.isspace() or "auto_append" in options
        assert file.text[at : at + 1] == char or (made_up and not whole.span(offset, 1).extent)


@pytest.fixture
def including(check, tmp_path):
    def verdict(text, code, files, **options):
        write(tmp_path, files)
        return check(text, code, root=tmp_path, snippets=Snippets((tmp_path,), options))

    return verdict


@pytest.mark.parametrize(
    ("encoding", "options"),
    [("utf-8-sig", {}), ("utf-16", {}), ("cp1252", {"encoding": "cp1252"})],
)
def test_a_fix_changes_only_the_number_in_its_own_file(including, tmp_path, encoding, options):
    part = "Skipped.\r\n  Café for [335](=m).\r\n"
    files, text = {"part.md": part.encode(encoding)}, '!!! note\n\n    --8<-- "part.md:2"'
    verdict = including(text, "m = 672 / 2", files, dedent_subsections=True, **options)
    assert [(each.line, each.column) for each in verdict.findings] == [(2, 12)]
    (change,) = fix.changes(verdict.findings)
    change.write()
    assert (tmp_path / "part.md").read_bytes() == part.replace("335", "336").encode(encoding)


def test_a_traceback_names_each_file_at_its_own_line(including):
    files = {"lib.py": "# one\n# two\ndef f():\n    return 1 / 0\n"}
    (finding,) = including("Text.", '--8<-- "lib.py"\nf()', files).findings
    assert (finding.span.place.file.path.name, finding.line, finding.column) == ("lib.py", 4, 12)
    assert 'File "page.md", line 5, in <module>\n    f()' in finding.detail
    assert 'File "lib.py", line 4, in f\n    return 1 / 0' in finding.detail


@pytest.mark.parametrize(
    ("files", "place", "cause"),
    [
        ({"lib.py": "m = 1\nm = = 2\n"}, ("lib.py", 2), "SyntaxError"),
        ({"lib.py": "\nm = 2\n"}, ("page.md", 1), "lines 2 of lib.py, 5"),
        ({"lib.py": b"m = 1\n\0"}, ("lib.py", 2), "cannot decode"),
        ({"lib.py/inner": ""}, ("page.md", 4), "directory"),
    ],
)
def test_a_fault_is_reported_where_it_was_written(including, files, place, cause):
    (finding,) = including("[1](=m)", '--8<-- "lib.py"\nm = 1', files).findings
    assert (finding.span.place.file.path.name, finding.line) == place
    assert cause in finding.message


def test_downloaded_text_is_checked_at_its_line_and_never_fixed(including, monkeypatch):
    def download(self, url):
        return ["Text.", "We need [335](=m)."]

    download.cache_clear = lambda: None
    monkeypatch.setattr(snippet_lines.Includer, "download", download)
    text = 'Text.\n\n--8<-- "https://example.invalid/a.md"'
    (finding,) = including(text, "m = 672 / 2", {}, url_download=True).findings
    assert (finding.kind, finding.line, finding.fix) == ("stale", 3, None)


def test_a_page_is_outdated_when_its_snippet_appears_or_changes(checker, tmp_path):
    pages = [write(tmp_path, {"page.md": '--8<-- "part.md"'}) / "page.md"]
    watching = checker(snippets=Snippets((tmp_path,)))
    assert watching.check(pages)[0].findings == watching.outdated(pages) == []
    for number in ("335", "33600"):
        write(tmp_path, {"part.md": f"We need {number} samples."})
        assert [each.text for each in watching.check(pages)[0].findings] == [number]


def test_shared_text_is_fixed_only_where_its_pages_agree(tmp_path):
    files = {
        "part.md": "[1](=same), [1](=differs), [1](=one_is_right)\n",
        "docs/a.md": '--8<-- "part.md"\n\n' + block("same, differs, one_is_right = 2, 3, 1"),
        "docs/b.md": '--8<-- "part.md"\n\n' + block("same, differs, one_is_right = 2, 4, 5"),
    }
    make_book(tmp_path, files, more="markdown_extensions: [pymdownx.snippets]")
    result = command("pacgeo check --fix", tmp_path)
    assert (tmp_path / "part.md").read_text() == "[2](=same), [1](=differs), [1](=one_is_right)\n"
    assert (result.returncode, result.stderr.count("not fixed: the pages")) == (1, 2)
