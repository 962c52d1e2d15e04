"""Helpers that the tests share."""

import contextlib
import gzip
import io
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
import zipfile
from pathlib import Path
from unicodedata import normalize

import pytest
import warm
from mkdocs.config import load_config
from pypdf import PdfReader

from pacgeo.check import fix
from pacgeo.site.files import pages_of

REPOSITORY = Path(__file__).parent.parent
PATIENCE = 90  # seconds; only a failing test waits this long


def book_pages():
    """The real book's pages."""
    return pages_of(load_config(str(REPOSITORY / "mkdocs.yml")))


def lacking(what):
    """Skip a test whose tool is missing. In CI that is a failure."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(what)


def block(code, options=""):
    return f'```python exec="on"{options and " " + options}\n{code.strip()}\n```\n'


def page(text, code=None):
    return f"{text}\n\n{block(code)}" if code else f"{text}\n"


def notebook_of(markdown):
    """A page as a notebook's JSON: each block a code cell, and the text between Markdown cells."""
    cells = []
    for index, text in enumerate(re.split(r'(?ms)^```python exec="on"\n(.*?)\n```$', markdown)):
        kind = "code" if index % 2 else "markdown"
        if text.strip():
            cells.append({"cell_type": kind, "source": text.strip().splitlines(keepends=True)})
    return json.dumps({"cells": cells}, indent=1)


def fixed(verdict):
    """The page after `--fix`."""
    changes = fix.changes(verdict.findings)
    return changes[0].file.rewritten(changes[0].edits).decode() if changes else verdict.source.text


def from_finding(finding):
    """The rest of the line that a finding points into."""
    return finding.span.place.whole_line[finding.column - 1 :]


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def make_book(folder, files, options="{}", more=""):
    config = f"site_name: Test\ntheme: {{name: material, language: zh}}\n{more}\n"
    return write(folder, {"mkdocs.yml": f"{config}plugins:\n  - pacgeo: {options}\n", **files})


def program(name):
    return str(Path(sys.executable).with_name(name))


def command(line, cwd, *, cold=False, **variables):
    """Run a console script. Unless `cold`, its imports are done ahead: see `warm/`."""
    environment = {**os.environ, **variables}
    return subprocess.run(
        command_line(line.split() if isinstance(line, str) else line, environment, cold),
        cwd=cwd,
        env=environment,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )


def command_line(words, environment, cold):
    line = [program(words[0]), *map(str, words[1:])]
    return line if cold else warm.command_line(line, environment)


def snapshot(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def text_of(sheet):
    """A page of a PDF, with each ligature such as ﬀ as its letters."""
    return re.sub("[ﬀ-ﬆ]", lambda each: normalize("NFKC", each[0]), sheet.extract_text())


def everything_in(site):
    """The names and contents of a site's files, with each archive unpacked and each PDF read."""
    texts = []
    for name, data in snapshot(site).items():
        if name.endswith(".epub"):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                data = b"\n".join(map(archive.read, archive.namelist()))
        elif name.endswith(".gz"):
            data = gzip.decompress(data)
        elif name.endswith(".pdf"):
            text = "".join(text_of(each) for each in PdfReader(io.BytesIO(data)).pages)
            data += "".join(text.split()).encode()
        texts += [name, data.decode(errors="replace")]
    return "\n".join(texts)


def article(html):
    return re.search(r"(?s)<article.*</article>", html)[0]


def eventually(condition, pause=0.02):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(pause)
    return result


class Server:
    def __init__(self, process, port, log):
        self.process, self.port, self.log = process, port, log

    def get(self, path="/"):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with opener.open(f"http://127.0.0.1:{self.port}{path}", timeout=PATIENCE) as response:
                return response.read().decode()
        except urllib.error.HTTPError as error:
            with error:
                return error.read().decode()
        except OSError:
            assert self.process.poll() is None, self.log.read_text()
            return ""

    def shows(self, text, path="/"):
        return eventually(lambda: text in (html := self.get(path)) and html)

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(PATIENCE)


@contextlib.contextmanager
def serving(folder, name="pacgeo", *, cold=False):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    log = folder / ".serve.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            command_line([name, "serve", "-a", f"127.0.0.1:{port}"], os.environ, cold),
            cwd=folder,
            stdout=output,
            stderr=output,
            # A shell ignores Ctrl-C in its background jobs, and children inherit that.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
    server = Server(process, port, log)
    try:
        eventually(server.get, pause=0.1)
        yield server
    finally:
        if process.poll() is None:
            server.interrupt()
