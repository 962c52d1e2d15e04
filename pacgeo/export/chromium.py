"""The user's Chromium, Chrome or Edge, as a printer."""

import contextlib
import functools
import logging
import os
import re
import shutil
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from pacgeo.export.errors import Unexportable

SETTING = "PACGEO_BROWSER"
PATIENCE = 600  # seconds
GRACE = 2  # seconds for a browser to leave by itself, and again once it is asked to
LOOK_INTERVAL = 0.1  # seconds
OLDEST = 131  # the first version that prints in a page's margins

log = logging.getLogger(__name__)

_USUAL_BROWSERS = (
    "google-chrome",
    "google-chrome-stable",
    "chromium",
    "chromium-browser",
    "chrome",
    "/opt/google/chrome/chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"$ProgramFiles\Google\Chrome\Application\chrome.exe",
    r"$LocalAppData\Google\Chrome\Application\chrome.exe",
    "microsoft-edge",
    "microsoft-edge-stable",
    "msedge",
    "/opt/microsoft/msedge/msedge",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    r"${ProgramFiles(x86)}\Microsoft\Edge\Application\msedge.exe",
    r"$ProgramFiles\Microsoft\Edge\Application\msedge.exe",
    r"$LocalAppData\Microsoft\Edge\Application\msedge.exe",
)
_FLAGS = (
    "--headless",
    "--no-pdf-header-footer",
    "--no-first-run",
    "--disable-extensions",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--password-store=basic",  # or it may ask to unlock the user's keys
    "--use-mock-keychain",
    "--font-render-hinting=none",  # hinting for a screen spaces letters unevenly
)
_PDF_END = re.compile(rb"startxref\s+(\d+)\s+%%EOF\s*\Z")
_PDF_INDEX = re.compile(rb"xref\s|\d+ \d+ obj\b")
_PRODUCER = re.compile(rb"/Producer ?\(Skia/PDF m(\d+)")
_STARTS_A_SNAP = re.compile(rb"(?m)^[^#\n]*(?:/snap/bin/|\bsnap run )")


def find() -> str:
    if named := os.environ.get(SETTING):
        if found := shutil.which(named):
            return found
        raise Unexportable(
            f"{SETTING} is {named}, which is no program; name Chromium, Chrome or Edge"
        )
    for usual in _USUAL_BROWSERS:
        if found := shutil.which(os.path.expandvars(usual)):
            return found
    raise Unexportable(
        "a PDF needs Chromium or Chrome, or else Edge, and none was found; "
        f"install one, or set {SETTING}"
    )


def print_page(page: Path) -> bytes:
    """Print an HTML file to PDF. Its folder may be copied, and should hold only what it needs."""
    browser = find()
    # A snap has a temporary folder of its own, and sees no hidden folder directly under home.
    is_snap = _is_snap(browser)
    parent = Path.home() if is_snap else page.parent
    try:
        with TemporaryDirectory(prefix="pacgeo-", dir=parent, ignore_cleanup_errors=True) as folder:
            if is_snap:
                page = shutil.copytree(page.parent, Path(folder, "page")) / page.name
            printed = _print(browser, page, Path(folder))
    except OSError as error:
        raise Unexportable(f"cannot start {browser}: {error.strerror}") from None
    producer = _PRODUCER.search(printed)
    if producer and int(producer[1]) < OLDEST:
        _warn_of_age(browser, int(producer[1]))
    return printed


def _is_snap(browser: str) -> bool:
    """A snap's command is a link to `snap`. Ubuntu's `chromium-browser` is a script around that."""
    program = Path(browser).resolve()
    if program.name == "snap" or program.is_relative_to("/snap"):
        return True
    with contextlib.suppress(OSError), program.open("rb") as file:
        start = file.read(10_000)
        return start.startswith(b"#!") and bool(_STARTS_A_SNAP.search(start))
    return False


def _print(browser: str, page: Path, scratch: Path) -> bytes:
    target, remarks = scratch / "printed.pdf", scratch / "remarks.txt"
    command = [browser, *_FLAGS, f"--user-data-dir={scratch / 'profile'}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--no-sandbox")  # it refuses to start as root otherwise
    command += [f"--print-to-pdf={target}", page.as_uri()]
    with remarks.open("wb") as file:  # not a pipe, which a child that lingers would hold open
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=file, stderr=file)
    try:
        printed = _awaited(target, process, browser)
    finally:
        _end(process)
    if printed is None:
        said = remarks.read_text("utf-8", errors="replace").strip().splitlines()[-5:]
        advice = f"{browser} printed no PDF; set {SETTING} to another Chromium, Chrome or Edge"
        raise Unexportable("\n    ".join([advice, *said]))
    return printed


def _awaited(target: Path, process: subprocess.Popen[bytes], browser: str) -> bytes | None:
    """The PDF as soon as it is whole, or None if the browser leaves without finishing one.

    On macOS a browser may write the file and never exit.
    """
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        has_left = process.poll() is not None  # asked first, as it may write and leave meanwhile
        with contextlib.suppress(OSError):  # not there yet, or locked while it is written
            if _is_whole(printed := target.read_bytes()):
                return printed
        if has_left:
            return None
        time.sleep(LOOK_INTERVAL)
    raise Unexportable(f"{browser} printed nothing in {PATIENCE} seconds")


def _is_whole(pdf: bytes) -> bool:
    """Whether a PDF is written to its end, where it says at which offset its index begins."""
    end = _PDF_END.search(pdf[-100:])
    return bool(end and pdf.startswith(b"%PDF-") and _PDF_INDEX.match(pdf, int(end[1])))


def _end(process: subprocess.Popen[bytes]) -> None:
    """End the browser, gently at first, so that it takes its own children and files with it."""
    for stop in (process.terminate, process.kill):
        try:
            process.wait(GRACE)
        except subprocess.TimeoutExpired:
            stop()
    process.wait()


@functools.cache  # a book is printed several times
def _warn_of_age(browser: str, version: int) -> None:
    log.warning(
        "the PDF's pages have no numbers, since %s is version %d and they need %d; "
        "update it, or set %s to a newer one",
        browser,
        version,
        OLDEST,
        SETTING,
    )
