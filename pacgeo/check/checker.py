"""Checking pages side by side, each in a worker, and knowing when a verdict is out of date."""

import re
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import takewhile
from pathlib import Path

from pacgeo.check import report, second_run, warm_up
from pacgeo.check.settings import Settings
from pacgeo.check.verdict import Verdict, check, check_file
from pacgeo.experiments.client import Kept
from pacgeo.page.findings import Finding
from pacgeo.page.scan import Page
from pacgeo.page.source.disk import Generated, start_of
from pacgeo.page.source.files import is_notebook
from pacgeo.page.source.spans import File, Source, Unreadable
from pacgeo.run.outcome import Outcome, Running
from pacgeo.workers import dependencies
from pacgeo.workers.dependencies import Touched
from pacgeo.workers.faults import Fault
from pacgeo.workers.pool import Pool
from pacgeo.workers.stamps import Stamp, stamp
from pacgeo.workers.worker import Halt, Result

MAX_RESTLESS_RUNS = 4  # in a row; a run is restless if the page's data changes while it runs
SETTLE = 0.25  # seconds between two looks at the inputs of the running pages

_IN_HIDDEN_FOLDER = re.compile(r"[/\\](\.|__pycache__)")


def check_source(source: Source, settings: Settings) -> Verdict:
    """Check a page in this process, with no file, no isolation and no time limit."""
    verdict = check(source, settings, lambda _: None)
    if marks := second_run.marks_to_try(verdict):
        again = check(source, replace(settings, marks=marks), lambda _: None)
        return second_run.settled(verdict, again)
    return verdict


def check_text(text: str, settings: Settings | None = None) -> Verdict:
    return check_source(Source.of(File(Path("page.md"), text)), settings or Settings())


class Checker:
    """Keeps each page's latest verdict, until the page or a file that it reported changes."""

    _LEAST_USERS = 2  # of a library that is worth loading ahead; one page may as well import it

    def __init__(self, settings: Settings, pool: Pool) -> None:
        self.settings, self.pool = settings, pool
        self.verdicts: dict[Path, Verdict] = {}
        self._depends: dict[Path, dict[str, Stamp]] = {}  # the files that each verdict rests on
        self._started: dict[Path, Stamp] = {}  # the running pages, as they were at the start
        self._events: dict[Path, list[object]] = {}  # of the run under way
        self._restless: dict[Path, int] = {}  # how many restless runs in a row each has had
        self._first: dict[Path, Verdict] = {}  # of the pages that are in their second run
        self._generated: Mapping[Path, Generated] = {}

    def check(self, paths: Sequence[Path]) -> list[Verdict]:
        self.start(self.outdated(paths))
        return self.wait(paths)

    def take_generated(self, pages: Mapping[Path, Generated]) -> None:
        """From now on these paths stand for what plugins made, whatever the disk has there."""
        for path in {*pages, *self._generated}:
            if pages.get(path) != self._generated.get(path):
                self.verdicts.pop(path, None)
                self._started.pop(path, None)
        self._generated = pages

    def wait(self, paths: Sequence[Path]) -> list[Verdict]:
        """Wait for these pages, which must have been started, and return their verdicts."""
        while not self._started.keys().isdisjoint(paths):
            done = len(self.verdicts.keys() - self._started.keys())
            report.progress(done, done + len(self._started))
            self.collect(1)
        if not self._started:
            report.progress(0, 0)
        return [self.verdicts[path] for path in paths]

    def outdated(self, paths: Iterable[Path]) -> list[Path]:
        """The pages with no verdict that still holds, and no run under way that will give one."""
        stamp_once = cache(stamp)  # pages share most of their modules

        def are_unchanged(files: Mapping[str, Stamp]) -> bool:
            return all(then == stamp_once(file) for file, then in files.items())

        def holds(path: Path) -> bool:
            if path in self._started:
                return self._started[path] == stamp(path)
            return path in self.verdicts and are_unchanged(self._depends[path])

        return [path for path in paths if not holds(path)]

    def start(self, paths: Sequence[Path]) -> None:
        if paths:
            warm_up.for_pages(self.pool, paths, self.settings.root, least=self._LEAST_USERS)
            self.pool.prepare(partial(warm_up.scan_once, self.settings.extensions))
        for path in sorted(paths, key=is_notebook, reverse=True):  # the slowest first
            self._started[path] = stamp(path)
            self._events[path] = []
            self._first.pop(path, None)
            self._submit(str(path), path, self.settings)

    def collect(self, timeout: float) -> list[Path]:
        """The pages whose verdicts arrived, waiting at most `timeout` for the first."""
        received = (self._receive(result) for result in self.pool.collect(timeout))
        return [path for path in received if path]

    def _receive(self, result: Result) -> Path | None:
        """Take in a worker's result. Returns the page's path if it now has a new verdict."""
        path = Path(result.key)
        if path not in self._started:
            return None
        self._events[path] += result.events
        if result.ending == "faulty":
            del self._started[path]
            raise Fault(f"While checking {report.shown(path)}:\n{result.value.args[0]}")
        if result.ending == "waiting":
            self._on_waiting(path, result.value)
        if result.ending in ("waiting", "running"):
            return None
        verdict = result.value or self._cut_short(path, result)
        if not verdict:
            return None
        if first := self._first.pop(path, None):
            verdict = second_run.settled(first, verdict)
        elif marks := second_run.marks_to_try(verdict):
            self._first[path] = verdict
            self._submit(str(path), path, replace(self.settings, marks=marks))
            return None
        self._record(verdict)
        return path

    def _on_waiting(self, path: Path, experiment: str) -> None:
        """Called when a page begins to wait for an experiment, which shows its own progress."""

    def _submit(self, key: str, path: Path, settings: Settings) -> None:
        # A worker enters one book for good, so it may go on only to another page of that book.
        group = None if is_notebook(path) else str(settings.root)
        job = partial(check_file, path, self._generated.get(path), settings)
        self.pool.submit(key, job, settings.timeout, group)

    def _cut_short(self, path: Path, result: Result) -> Verdict | None:
        """Deal with a worker that was halted, ran out of time or crashed.

        If the page's code was running, another worker judges the page without running it, and
        there is no verdict yet. Otherwise the verdict refuses the whole page.
        """
        running = self._last_running(path)
        events = self._events[path]
        halts = [each for each in events if isinstance(each, Halt)]
        if halts:
            message = halts[0].reason
        elif result.ending == "late":
            message = (
                f"the page passed its time limit of {self.settings.timeout:g} s here; "
                "make it quicker, or raise `timeout`"
            )
        elif running:
            message = "the page's process exited or crashed here; remove the exit, or mend the code"
        else:
            del self._started[path]
            raise Fault(f"The worker for {report.shown(path)} crashed, in none of the page's code.")
        if not running:
            return Verdict.refusing(path, Unreadable(start_of(path), message))
        # Should the second worker fail too, the page's code is not to be blamed again.
        self._events[path] = [each for each in events if not isinstance(each, Running | Halt)]
        self._submit(str(path), path, stopped(self.settings, running, message))
        return None

    def _last_running(self, path: Path) -> Running | None:
        """The piece of a page's code that its worker began last, if it began any."""
        latest_first = reversed(self._events[path])
        return next((each for each in latest_first if isinstance(each, Running)), None)

    def _record(self, verdict: Verdict) -> None:
        path = verdict.path
        events = self._events.pop(path)
        _note_events(verdict, events, self.settings.root)
        depends = dependencies.of(events)
        data_now = {file: stamp(file) for file in depends if not file.endswith(".py")}
        runs = self._restless.pop(path, 0) + 1
        if runs == MAX_RESTLESS_RUNS:
            # The page must be changing its own data. Take that as it is now, or it would loop.
            depends |= data_now
        elif any(now != depends[file] for file, now in data_now.items()):
            self._restless[path] = runs
        self.verdicts[path] = verdict
        self._depends[path] = depends | {str(path): self._started.pop(path)}


class LiveChecker(Checker):
    """Starts a running page again when one of its inputs is saved.

    While a page waits for an experiment, its prose is judged without its code, and shown.
    """

    _LEAST_USERS = 1  # since a page runs again at each edit
    _INTERIM = "interim "  # begins the key of such a job, which runs beside the page's own

    def __init__(self, settings: Settings, pool: Pool) -> None:
        super().__init__(settings, pool)
        self.behind: dict[Path, float] = {}  # the pages that await a new verdict, and since when
        self._changes: set[tuple[Path, str, Stamp]] = set()  # to inputs, at the last look
        self._next_look = 0.0
        self._stops: Counter[Path] = Counter()  # how often such changes stopped each, in a row

    def start(self, paths: Sequence[Path]) -> None:
        super().start(paths)
        self.behind = dict.fromkeys(paths, time.monotonic()) | self.behind

    def collect(self, timeout: float) -> list[Path]:
        if time.monotonic() > self._next_look:
            self._look()
        arrived = super().collect(timeout)
        for path in arrived:
            self.behind.pop(path, None)
            if path not in self._started:  # or the verdict is only an interim one
                del self._stops[path]
        return arrived

    def _look(self) -> None:
        """Act on a change when it is seen twice: by then a page has reported any that it made."""
        earlier, self._changes = self._changes, set(self._changed_inputs())
        stale = list({path for path, _, _ in earlier & self._changes})
        self._stops.update(stale)
        self.start(stale)
        self.pool.enquire()
        self._next_look = time.monotonic() + SETTLE

    def _changed_inputs(self) -> Iterator[tuple[Path, str, Stamp]]:
        for path, began in self._started.items():
            # A page that changes its own data unseen must get to its end some time.
            with_data = self._stops[path] < MAX_RESTLESS_RUNS
            inputs = _inputs(self._events[path], with_data=with_data) | {str(path): began}
            for file, then in inputs.items():
                if (now := stamp(file)) != then:
                    yield path, file, now

    def interim(self, paths: Sequence[Path]) -> None:
        """Check pages, but wait only until each has some verdict."""
        self.start(self.outdated(paths))
        for done, path in enumerate(paths):
            while path not in self.verdicts:
                report.progress(done, len(paths))
                self.collect(SETTLE)
        report.progress(0, 0)

    def _on_waiting(self, path: Path, experiment: str) -> None:
        running = self._last_running(path) or Running(0, 0)
        message = f"waiting for the experiment {experiment}; the page is checked when it ends"
        settings = stopped(self.settings, running, message)
        self._submit(f"{self._INTERIM}{path}", path, settings)

    def _receive(self, result: Result) -> Path | None:
        if not result.key.startswith(self._INTERIM):
            return super()._receive(result)
        path = Path(result.key.removeprefix(self._INTERIM))
        if path in self._started and result.ending == "finished":
            self.verdicts[path] = result.value
            return path
        return None


def _inputs(events: list[object], *, with_data: bool) -> dict[str, Stamp]:
    """What an unfinished run rests on: the files that its text includes, its modules and its data.

    A file that it only named or looked for is left out, since its subprocess may be writing that.
    """
    before_code = takewhile(lambda each: not isinstance(each, Running), events)
    kept = {each.path for each in before_code if isinstance(each, Touched)}
    for each in events:
        if isinstance(each, Touched):
            is_data = each.use == "read" and each.stamp is not None
            if each.path.endswith(".py") or (with_data and is_data):
                kept.add(each.path)
    return {file: then for file, then in dependencies.of(events).items() if file in kept}


def _note_events(verdict: Verdict, events: list[object], root: Path) -> None:
    """Add to a verdict the kept results that its page used, and the files it read and wrote."""
    at = Running(0, 0)
    for event in events:
        match event:
            case Running():
                at = event
            case Kept(key):
                verdict.kept.add(key)
            case Touched(path, use="read", borrowed=False) if not _is_hidden(path, root):
                verdict.read[path] = at
            case Touched(path, use="wrote", borrowed=False) if not _is_hidden(path, root):
                verdict.wrote.add(path)


def _is_hidden(path: str, root: Path) -> bool:
    """Whether a file lies where libraries keep the caches that they share and look after."""
    return bool(_IN_HIDDEN_FOLDER.search(path.removeprefix(str(root))))


def stopped(settings: Settings, at: Running, message: str) -> Settings:
    """Settings under which a page is judged without running, with one finding to say why."""
    stop = partial(_run_nothing, at, message)
    return replace(settings, run_markdown=stop, run_notebook=stop)


def _run_nothing(at: Running, message: str, page: Page, *_: object) -> Outcome:
    return Outcome(failures=[Finding(page.source.span(at.start, at.length), message)])
