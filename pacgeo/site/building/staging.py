"""A site built in a scratch folder, which replaces the old one whole or not at all.

The site's own folder stays where it is, as it may be a mount point. So do its hidden entries, such
as the `.git` of a site that is deployed by hand.

The scratch folder shows how far an exchange got. The site is built in `new/`. The old site's
entries move into `old/`, which is then renamed `gone/`, and only then do the new ones move in.
"""

import contextlib
import os
import re
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if name in dir(signal)
]


class Staging:
    def __init__(self, site: Path) -> None:
        site.parent.mkdir(parents=True, exist_ok=True)
        # Entries can be renamed only within one file system.
        fits_beside = os.access(site.parent, os.W_OK) and not os.path.ismount(site)
        home = site.parent if fits_beside else site
        for scratch in home.glob(".site-*/"):  # left by builds that were killed
            if re.fullmatch(rf"\.site-(?:{re.escape(site.name)}-)?\w{{8}}", scratch.name):
                _clear_away(scratch, site)
        self._site = site
        self._scratch = Path(tempfile.mkdtemp(prefix=f".site-{site.name}-", dir=home))
        self._lock = FileLock(self._scratch / "lock")
        self._lock.acquire()
        self.folder = self._scratch / "new"

    def publish(self) -> None:
        with _signals_held():
            self._site.mkdir(exist_ok=True)
            old = self._scratch / "old"
            old.mkdir()
            for entry in list(self._site.glob("[!.]*")):
                entry.rename(old / entry.name)
            old.rename(self._scratch / "gone")  # from here on, a recovery keeps the new site
            _settle(self._scratch, self._site)

    def discard(self) -> None:
        self._lock.release()
        _clear_away(self._scratch, self._site)


def _settle(scratch: Path, site: Path) -> None:
    """Make the site whole, wherever the exchange stopped: the new one if the old is gone."""
    source = "new" if (scratch / "gone").exists() else "old"
    for entry in list(scratch.glob(f"{source}/*")):
        site.mkdir(exist_ok=True)
        if (site / entry.name).is_dir():  # a hidden one, which both have
            shutil.copytree(entry, site / entry.name, symlinks=True, dirs_exist_ok=True)
            shutil.rmtree(entry)
        else:
            entry.replace(site / entry.name)


def _clear_away(scratch: Path, site: Path) -> None:
    """Remove a scratch folder, unless a build is at work in it or it is not one of ours."""
    with _signals_held(), contextlib.suppress(Timeout, FileNotFoundError):
        if set(os.listdir(scratch)) <= {"lock", "new", "old", "gone"}:
            with FileLock(scratch / "lock", timeout=0):
                _settle(scratch, site)
            shutil.rmtree(scratch)


@contextlib.contextmanager
def _signals_held() -> Iterator[None]:
    """Within this, Ctrl-C and its like are noted, and take effect only at its end."""
    held: list[int] = []

    def hold(number: int, _frame: object) -> None:
        held.append(number)

    handlers = {}
    if threading.current_thread() is threading.main_thread():  # no other may set a handler
        handlers = {number: signal.signal(number, hold) for number in _SIGNALS}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if held:
            signal.raise_signal(held[0])
