import contextlib

import psutil
import pytest
from support import article, eventually, make_book, notebook_of, page, serving, write

from pacgeo.check.checker import MAX_RESTLESS_RUNS, SETTLE, LiveChecker
from pacgeo.check.settings import Settings
from pacgeo.check.warm_up import page_pool

PANEL = 'class="pg-findings"'


def logged(name, text, code):
    return page(f"# {name}\n\n{text}", f"open('runs', 'a').write('{name}')\n{code}")


@pytest.fixture
def book(tmp_path):
    files = {
        "docs/index.md": logged("a", "有 [10](=N) 个", "from mine import N\nprint(f'N is {N}')"),
        "story/b.md": logged("b", "", "print('data is', open('data.txt').read())"),
        "mine.py": "N = 10",
        "data.txt": "old",
    }
    return make_book(tmp_path, files)


def edit(path, old, new):
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


@pytest.mark.parametrize("program", ["pacgeo", "mkdocs"])
def test_edits_show_and_run_only_what_they_affect(book, program):
    def runs():
        names = set((book / "runs").read_text())
        write(book, {"runs": ""})
        return names

    with serving(book, program) as server:
        assert runs() == {"a", "b"}

        edit(book / "docs/index.md", "个", "枚")
        assert PANEL not in server.shows("枚")
        assert "枚" in server.get("/ledger/")
        assert "枚" in server.get("/search/search_index.json")
        assert runs() == {"a"}

        edit(book / "mine.py", "10", "20")
        assert "docs/index.md:3:3: stale" in server.shows("N is 20")
        assert PANEL in server.get("/story/b/")
        assert "docs/index.md:3:3: stale" in server.log.read_text()
        edit(book / "docs/index.md", "[10]", "[20]")
        eventually(lambda: PANEL not in server.get())
        assert runs() == {"a"}

        edit(book / "data.txt", "old", "new")
        server.shows("data is new", "/story/b/")
        edit(book / "story/b.md", "# b", "# 新题")
        server.shows("新题")
        write(book, {"docs/c.md": "# 新页"})
        server.shows("新页", "/c/")
        assert runs() == {"b"}


def test_nothing_bad_stops_the_server_and_ctrl_c_leaves_nothing(book):
    endless = page("# b", "open('started', 'w').close()\nwhile True: pass")
    with serving(book, cold=True) as server:
        for bad, message in [
            (page("# b", "import os; os._exit(0)"), "exited"),
            (b"\xff\xfe\x00", "cannot decode"),
            ("# b\n[x](<no>.md)", "broken"),
            (page("# b", "raise ValueError('<script>')"), "ValueError: &lt;script&gt;"),
        ]:
            write(book, {"story/b.md": bad})
            server.shows(message)

        edit(book / "mkdocs.yml", "Test", "[")
        server.shows("The build stopped")
        edit(book / "mkdocs.yml", "[", "Mended")
        server.shows("Mended")

        write(book, {"story/b.md": endless})
        eventually((book / "started").exists)
        edit(book / "docs/index.md", "个", "枚")
        assert "time limit" not in server.shows("枚")
        write(book, {"story/b.md": "# b\n\n好了"})
        assert "好了" in article(server.shows("好了", "/story/b/"))
        assert "time limit" not in server.log.read_text()

        (book / "started").unlink()
        write(book, {"story/b.md": endless})
        eventually((book / "started").exists)
        family = psutil.Process(server.process.pid).children(recursive=True)
        assert len(family) >= 2
        assert server.interrupt() == 0
        assert not [process for process in family if process.is_running()]


FINALIZER = """
import signal

class Doomed:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)

def on_page_markdown(markdown, **_):
    if "stop" in markdown:
        Doomed()
"""


@pytest.mark.parametrize("name", ["pacgeo", "mkdocs"])
def test_a_ctrl_c_that_lands_in_a_finalizer_stops_the_server(tmp_path, name):
    make_book(tmp_path, {"docs/index.md": "go", "hook.py": FINALIZER}, more="hooks: [hook.py]")
    with serving(tmp_path, name) as server:
        write(tmp_path, {"docs/index.md": "stop"})
        eventually(lambda: server.process.poll() is not None)
        assert server.process.returncode == 0
        assert "Exception ignored" not in server.log.read_text()


def test_a_reference_follows_an_equation_on_another_page(tmp_path):
    make_book(tmp_path, {"docs/index.md": r"By \eqref{b}.", "docs/b.md": r"$$x \label{b}$$"})
    with serving(tmp_path) as server:
        assert ">(1)</a>" in server.get()
        edit(tmp_path / "docs/b.md", "$$x", "$$y \\label{a}$$\n\n$$x")
        assert PANEL not in server.shows(">(2)</a>")
        edit(tmp_path / "docs/b.md", "{b}", "{c}")
        server.shows("no equation has the label b")


LOOP = "open('.started', 'w').close()\nwhile True: pass"
NO_LIMIT = "{timeout: 86400}"


def loops(book, files):
    """Save `files`, and wait until a page is in `LOOP`."""
    write(book, files)
    eventually(lambda: next(book.rglob(".started"), None)).unlink()


def test_saving_any_input_stops_the_run_and_until_then_the_page_is_out_of_date(tmp_path):
    codes = {
        "a.py": "from a import N",
        "data": "exec(open('data').read())",
        "included": '--8<-- "included"',
        "b.py": "from b import N",
    }
    texts = {name: page("# Page", f"{code}\nprint(f'N is {{N}}')") for name, code in codes.items()}
    files = {f"docs/{name[0]}.md": text for name, text in texts.items()}
    files["docs/b.ipynb"] = notebook_of(files.pop("docs/b.md"))
    files |= dict.fromkeys(codes, "N = 1") | {"docs/index.md": "# Home"}
    make_book(tmp_path, files, NO_LIMIT, more="markdown_extensions: [pymdownx.snippets]")
    with serving(tmp_path) as server:
        for name in codes:
            loops(tmp_path, {name: LOOP})
            server.shows("Out of date: this page is running", f"/{name[0]}/")
            server.shows("Out of date: 1 page is running")
            write(tmp_path, {name: "N = 2"})
            server.shows("N is 2", f"/{name[0]}/")
            eventually(lambda: PANEL not in server.get())


def test_a_save_is_heard_while_a_build_waits_for_a_new_page(tmp_path):
    with serving(make_book(tmp_path, {"docs/index.md": "# Home"}, NO_LIMIT)) as server:
        loops(tmp_path, {"docs/new.md": page("# New", LOOP)})
        write(tmp_path, {"docs/new.md": "# Mended"})
        server.shows("Mended", "/new/")


@pytest.mark.parametrize(
    ("code", "stops"),
    [
        ("open('data').read(), open('data', 'a').write('x')", 0),
        ("os.path.exists('data'), os.system('echo >> data')", 0),
        ("open('data').read(), os.system('echo >> data')", MAX_RESTLESS_RUNS),
    ],
)
def test_a_page_that_changes_its_own_data_gets_to_its_end(tmp_path, code, stops):
    counted = f"import os, time\nos.system('echo >> .runs')\n{code}"
    waiting = f"while os.path.getsize('.runs') <= {stops}: pass\ntime.sleep({4 * SETTLE})"
    write(tmp_path, {"a.md": page("", f"{counted}\n{waiting}"), "data": ""})
    with contextlib.closing(page_pool()) as pool:
        LiveChecker(Settings(tmp_path), pool).interim([tmp_path / "a.md"])
    assert (tmp_path / ".runs").stat().st_size == stops + 1


def test_a_wrong_setting_is_explained(book):
    good = (book / "mkdocs.yml").read_text()
    write(book, {"hook.py": "def on_files(files, config): return {}['key']"})
    with serving(book) as server:
        for old, new, reason in [
            ("{}", "{timeout: soon}", "expected a number of seconds"),
            ("plugins:", "strict: true\ncolour: red\nplugins:", "configuration name: colour"),
            ("plugins:", "hooks: [hook.py]\nplugins:", "KeyError"),
            ("pacgeo: {}", "search", "it would build unchecked"),
        ]:
            write(book, {"mkdocs.yml": good.replace(old, new)})
            assert "The build stopped" in server.shows(reason)
        write(book, {"mkdocs.yml": good})
        eventually(lambda: PANEL not in server.shows("N is 10"))


def test_a_draft_notebooks_download_is_served_and_follows_it(tmp_path):
    draft = notebook_of(page("---\ndraft: true\n---\n# Draft\n\nFirst", "x = 1"))
    with serving(make_book(tmp_path, {"docs/index.md": "# Home", "docs/a.ipynb": draft})) as server:
        assert PANEL not in server.shows('href="a.ipynb" download', "/a/")
        edit(tmp_path / "docs/a.ipynb", "First", "Second")
        server.shows("Second", "/a/")
        assert "Second" in server.get("/a/a.ipynb")
