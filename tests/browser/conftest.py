import contextlib
import functools
import http.server
import os
import re
import shutil
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from support import PATIENCE, command, write


@pytest.fixture(scope="package")
def browser():
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    chromium = next(filter(None, map(shutil.which, names)), None)
    if chromium is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("no Chromium on PATH")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


class Host(http.server.SimpleHTTPRequestHandler):
    """Answers a wrong address with the book's own page, as a static host does."""

    def log_message(self, *_):
        pass

    def send_error(self, code, *_):
        page = Path(self.directory, self.path.split("/")[1], "404.html")
        self.send_response(code)
        self.end_headers()
        if page.exists() and self.command == "GET":
            self.wfile.write(page.read_bytes())


@pytest.fixture(scope="package")
def host(browser):
    """Gives a built site an address, under a sub-path."""
    with contextlib.ExitStack() as servers:

        def address(site):
            handler = functools.partial(Host, directory=site.parent)
            server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
            servers.enter_context(server)
            threading.Thread(target=server.serve_forever, daemon=True).start()
            servers.callback(server.shutdown)
            return f"http://127.0.0.1:{server.server_port}/{site.name}/"

        yield address


@pytest.fixture(scope="package")
def base(host, site):
    """The real book's address. A module may put a book of its own in its place."""
    return host(site)


@pytest.fixture(scope="package")
def small_book(tmp_path_factory):
    def build(files, config):
        book = write(tmp_path_factory.mktemp("book"), {"mkdocs.yml": config, **files})
        result = command("pacgeo build", book)
        assert result.returncode == 0, result.stdout + result.stderr
        return book / "site"

    return build


@pytest.fixture
def visit(browser, base):
    """Opens a page at a phone's width. Any error, or any request outside the book, fails."""
    contexts, faults = [], []

    def open_page(url, width=375, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 667}, **options))
        page = contexts[-1].new_page()

        def confine(route):
            faults.append(route.request.url)
            route.abort()

        # With a pattern, unlike a function, the book's own requests need not come through Python.
        page.route(re.compile(f"^(?!{re.escape(base)})"), confine)
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("pageerror", faults.append)
        page.goto(base + url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def phone(visit):
    """Unlike a narrow window, a phone is touched, and lays out anew a page that overflows."""
    return functools.partial(visit, is_mobile=True, has_touch=True)
