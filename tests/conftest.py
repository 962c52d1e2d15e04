import compileall
import contextlib
import gc
import os
import shutil
import subprocess
import zipfile

import pytest
import warm
from filelock import FileLock
from hypothesis import HealthCheck, settings
from support import REPOSITORY, command, lacking, page, write
from warm import theme

from pacgeo.check.checker import Checker, check_text
from pacgeo.check.settings import Settings
from pacgeo.check.warm_up import page_pool
from pacgeo.export import chromium
from pacgeo.export.errors import Unexportable
from pacgeo.run.notebook.runner import NotebookRunner

# Java's best compiler and collector cost more than they save here.
JAVA = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xms512m"]
SLOW_FIXTURES = {"browser", "small_book", "printer", "epubcheck", "site"}

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Hundreds of tests start pacgeo. Where Python may write no bytecode, each would compile it anew.
compileall.compile_dir(REPOSITORY / "pacgeo", quiet=2)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # for xdist's workers, which have a core each
warm.use_for_pools()
theme.share(warm.scratch())


def pytest_addoption(parser):
    parser.addoption("--site", help="the real book's site, if `pacgeo build` has just made it")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Whatever needs a browser, Java or the real book's site is part of the sweep."""
    # Those that were marked one by one take minutes, and must not begin last.
    items.sort(key=lambda item: not any(map(item.get_closest_marker, ["sweep", "install"])))
    for item in items:
        if SLOW_FIXTURES.intersection(getattr(item, "fixturenames", ())):
            item.add_marker(pytest.mark.sweep)


def pytest_collection_finish():
    """As in pacgeo's own processes, collections should not go through every library's objects."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def pool():
    with contextlib.closing(page_pool()) as shared:
        yield shared


@pytest.fixture(scope="session")
def printer():
    try:
        chromium.find()
    except Unexportable as error:
        lacking(str(error))


@pytest.fixture(scope="module")
def quick_printer(printer):
    """Chromium's headless shell has the same engine, and starts in half the time."""
    with pytest.MonkeyPatch.context() as patch:
        if shell := shutil.which("chromium-headless-shell"):
            patch.setenv(chromium.SETTING, os.environ.get(chromium.SETTING, shell))
        yield


@pytest.fixture
def epubcheck(tmp_path):
    """Asserts that an EPUB is valid."""

    def check(made):
        if not (found := shutil.which("epubcheck")):
            lacking("no epubcheck on PATH")
        (tmp_path / "a.epub").write_bytes(made)
        is_jar = zipfile.is_zipfile(found)  # as Debian's is
        checker = [*JAVA, "-jar", found] if is_jar else [found]
        result = subprocess.run([*checker, tmp_path / "a.epub"], capture_output=True, text=True)
        assert "0 fatals / 0 errors / 0 warnings" in result.stdout, result.stderr

    return check


@pytest.fixture
def checker(pool, tmp_path):
    return lambda **options: Checker(
        Settings(tmp_path, run_notebook=NotebookRunner(), **options), pool
    )


@pytest.fixture
def check():
    """The verdict on a page of `text` followed by a block of `code`, with no file or process."""

    def verdict(text, code=None, *, allow_untied=False, **options):
        return check_text(page(text, code), Settings(allow_untied=["*"] * allow_untied, **options))

    return verdict


@pytest.fixture
def check_file(checker, tmp_path):
    """The same, saved and then checked in a worker."""

    def verdict(text, code=None, *, name="page.md", **options):
        write(tmp_path, {name: text if isinstance(text, bytes) else page(text, code)})
        return checker(**options).check([tmp_path / name])[0]

    return verdict


@pytest.fixture
def kinds(check):
    return lambda *page, **options: [f.kind for f in check(*page, **options).findings]


@pytest.fixture(scope="session")
def site(tmp_path_factory, pytestconfig):
    """The real book, built once for all of xdist's workers."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    folder = shared / "served" / "book"
    with FileLock(shared / "served.lock"):
        if folder.exists():
            return folder
        if built := pytestconfig.getoption("site"):
            shutil.copytree(built, folder)
        else:
            result = command(["pacgeo", "build", "-d", folder], REPOSITORY, cold=True)
            assert result.returncode == 0, result.stdout + result.stderr
    return folder
