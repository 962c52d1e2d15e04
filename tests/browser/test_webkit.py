"""Safari's engine, as WebKitGTK has it, driven by plain WebDriver."""

import base64
import contextlib
import io
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import time
from urllib.request import ProxyHandler, build_opener

import pytest
from PIL import Image
from support import PATIENCE, REPOSITORY, lacking, page

# What Safari 15.4 lacks. A lookbehind stops a whole script, and WebKitGTK is too new to show it.
TOO_NEW = re.compile(
    r"\(\?<[=!]|\bstatic \{|\.(toSorted|toReversed|toSpliced|groupBy|fromAsync|withResolvers"
    r"|checkVisibility|requestSubmit|showPopover)\(|\brequestIdleCallback\("
)
ACCENTS = ["hat", "bar", "tilde", "dot"]
FILES = {
    "docs/index.md": page("# Home\n\nIt is [7](=n). [Onward](other.md).", "n = 7")
    + "".join(f"\n$$\\{accent} x$$\n" for accent in ACCENTS),
    "docs/other.md": "# Other\n\n" + "Filler.\n\n" * 60 + "The colour of a minimum.",
}
CONFIG = "site_name: Test\ntheme: material\nplugins: [pacgeo]"
SIZE = 60  # pixels, at which a formula is measured


def test_no_script_needs_a_safari_after_15_4():
    paths = [*REPOSITORY.glob("pacgeo/site/**/*.js"), *REPOSITORY.glob("pacgeo/site/**/*.html")]
    assert paths
    assert [path.name for path in paths if TOO_NEW.search(path.read_text("utf-8"))] == []


def until(attempt):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with contextlib.suppress(OSError):  # the driver, or the page, is not there yet
            if result := attempt():
                return result
        time.sleep(0.1)
    return attempt()


class WebKit:
    def __init__(self, port):
        self._address = f"http://127.0.0.1:{port}"
        until(lambda: self.ask("/status"))
        self._address += "/session/" + self.ask("/session", capabilities={})["sessionId"]

    def ask(self, path, **body):
        sent = json.dumps(body).encode() if body else None
        with build_opener(ProxyHandler({})).open(self._address + path, sent, PATIENCE) as answer:
            return json.load(answer)["value"]

    def evaluate(self, selector, expression):
        """The expression's value, in which `node` is the first element that matches."""
        script = f"const node = document.querySelector(arguments[0]); return {expression}"
        return self.ask("/execute/sync", script=script, args=[selector])

    def picture(self, selector):
        self.evaluate(selector, "node.scrollIntoView({block: 'center'})")
        box = self.evaluate(selector, "node.getBoundingClientRect().toJSON()")
        window = Image.open(io.BytesIO(base64.b64decode(self.ask("/screenshot"))))
        return window.crop([box[side] for side in ("left", "top", "right", "bottom")])


@pytest.fixture
def webkit():
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        lacking("no WebKit: Debian has it as webkit2gtk-driver, with xvfb and xauth")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    line = ["xvfb-run", "-a", "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    with subprocess.Popen(line, start_new_session=True) as driver:
        try:
            yield WebKit(port)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)  # with its display and its browser


def sits_close(picture):
    """Whether it shows two marks, with only a narrow blank band between them."""
    grey = picture.convert("L")
    rows = (grey.crop((0, y, grey.width, y + 1)) for y in range(grey.height))
    inked = "".join("#" if row.getextrema()[0] < 128 else " " for row in rows)
    bands = re.findall(" +", inked.strip())
    return len(bands) == 1 and len(bands[0]) < SIZE / 4


def test_accents_underlines_cards_and_search(webkit, small_book, host):
    webkit.ask("/url", url=host(small_book(FILES, CONFIG)))
    webkit.evaluate("article", f"node.style.fontSize = '{SIZE}px'")
    assert until(lambda: webkit.evaluate("math", "document.fonts.check('1em Book Math')"))
    for accent in ACCENTS:  # the first pictures may come before the page is painted
        assert until(lambda each=accent: sits_close(webkit.picture(f"[data-tex*={each}]"))), accent

    for selector in ["article p a", "span[data-tie]"]:
        assert webkit.evaluate(selector, "getComputedStyle(node).textDecorationLine") == "underline"

    webkit.evaluate("[data-tie]", "node.click()")
    assert "The author chose this number" in webkit.evaluate("#pg-card", "node.innerText")

    typing = "node.value = 'color minima', node.dispatchEvent(new Event('input'))"
    webkit.evaluate(".md-search__input", typing)
    assert until(lambda: webkit.evaluate(".md-search-result__link", "node?.href"))
    webkit.evaluate(".md-search-result__link", "node.click()")
    in_view = "node?.getBoundingClientRect().bottom < innerHeight"
    assert until(lambda: webkit.evaluate(".md-content mark", in_view))
