"""What runs inside a notebook's kernel: it follows the cells, and reports to its worker."""

import ast
import contextlib
import io
import os
import pickle
import sys
import threading
from multiprocessing import connection
from pathlib import Path
from typing import Any, NamedTuple

from pacgeo.experiments import client
from pacgeo.experiments.job import open_client
from pacgeo.page.fences import Visibility
from pacgeo.page.findings import Finding
from pacgeo.page.scan import Page
from pacgeo.page.source.spans import Source, Span
from pacgeo.provenance.bindings import Bindings
from pacgeo.provenance.recorder import Recorder
from pacgeo.provenance.scopes import Scope
from pacgeo.run.capture.background import Background, Stray, Unfinished
from pacgeo.run.capture.unheeded import Unheeded
from pacgeo.run.notebook import magics, pictures
from pacgeo.run.outcome import Outcome
from pacgeo.run.patches import matplotlib_show, plotly_show, shell_commands
from pacgeo.run.tie_schedule import TieSchedule
from pacgeo.run.tracebacks import message_of
from pacgeo.workers import process
from pacgeo.workers.faults import Fault


class Job(NamedTuple):
    """The worker's first message."""

    page: Page
    root: Path
    suggest: bool
    visibilities: list[Visibility]  # of each block


class CellBegins(NamedTuple):
    block: int


class PickledOutcome(NamedTuple):
    """The kernel's last message. Unpickling points its spans at the worker's own `Source`."""

    pickled: bytes

    @classmethod
    def of(cls, outcome: Outcome, source: Source) -> "PickledOutcome":
        class Pickler(pickle.Pickler):
            def persistent_id(self, value: object) -> str | None:
                return "source" if value is source else None

        stream = io.BytesIO()
        Pickler(stream).dump(outcome)
        return cls(stream.getvalue())

    def outcome(self, source: Source) -> Outcome:
        class Unpickler(pickle.Unpickler):
            def persistent_load(self, _: object) -> Source:
                return source

        outcome: Outcome = Unpickler(io.BytesIO(self.pickled)).load()
        return outcome


class Agent:
    """Follows the cells from within the kernel, by IPython's events.

    A setup cell creates it before the author's cells run, and defines no variable.
    """

    def __init__(self, shell: Any, address: str) -> None:
        self._shell = shell
        self._connection = connection.Client(address)
        self._turn = threading.RLock()  # a cell's threads may emit too
        job: Job = self._connection.recv()
        self._page, self._visibilities = job.page, job.visibilities
        self._block = -1  # the index of the latest cell to begin
        self._cell: object = None  # the one that is running, within which a magic may run others
        self._kept_before = 0  # how many kept results were used before that cell
        self._recorder = Recorder()
        self._scope = Scope(Bindings(), shell.user_ns, self._recorder)
        self._schedule = TieSchedule(job.page, self._scope, self._emit, job.suggest)
        self._python = "", ast.Module([], [])  # the running cell, without its magics
        self._unrun: dict[str, list[ast.stmt]] = {}  # its statements, by their dumps
        shell.ast_transformers.append(self)
        shell.events.register("pre_run_cell", self._before)
        shell.events.register("post_run_cell", self._after)
        self._patches = contextlib.ExitStack()  # never closed: they last as long as the kernel
        self._patches.enter_context(plotly_show.redirected(_display_html, but_pictures=True))
        self._patches.enter_context(self._recorder.installed())
        self._patches.enter_context(matplotlib_show.redirected(_display_figure))
        self._unheeded = Unheeded(self._place)
        self._patches.enter_context(self._unheeded.watched())
        self._background = Background()
        self._patches.enter_context(self._background.watched())
        self._failures: list[Finding] = []
        shell_commands.report_failures(self._command_failed)
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115 - no page shows stderr
        pictures.show_inline(shell)
        folder = job.page.source.path.parent.absolute()
        open_client(job.root, self._emit)
        os.chdir(folder)  # where Jupyter would run it
        self._finish_if_last()

    def _emit(self, event: object) -> Any:
        with self._turn:
            self._connection.send(event)
            return self._connection.recv()  # so the worker knows of a cell before the cell can fail

    def _place(self) -> Span:
        return self._page.blocks[self._block].code_at(0)

    def _command_failed(self, command: str, status: int) -> None:
        """A `!` line leaves its status in `_exit_code`, for the notebook to read."""
        if not any("_exit_code" in each.code for each in self._page.blocks):
            self._unheeded.command_failed(command, status)

    def _before(self, cell: object) -> None:
        if self._cell is None:
            self._cell = cell
            self._block += 1
            self._kept_before = len(client.uses())
            self._emit(CellBegins(self._block))
            code = self._page.blocks[self._block].code
            self._python, self._unrun = magics.as_python(code, self._shell.transform_cell), {}
            for statement in self._python[1].body:
                self._unrun.setdefault(ast.dump(statement), []).append(statement)

    def visit(self, tree: ast.Module) -> ast.Module:
        """IPython's AST hook. It rewrites the cell's own statements to record their numbers.

        Those under `%time` are rewritten too. Those under `%timeit` are not, so its timings hold.
        """
        body = []
        for statement in tree.body:
            own = self._unrun.get(ast.dump(statement))
            body += self._recorder.statements_for(own.pop(0)) if own else [statement]
        return ast.Module(body, [])

    def _after(self, result: Any) -> None:
        from IPython.utils.capture import capture_output

        if result is None or result.info is not self._cell:
            return
        try:
            with capture_output():  # what a tie displays is no output of the cell's
                self._follow(result.result)
                self._finish_if_last()
        except Exception as error:  # which IPython would print into the page
            self._emit(Fault.of(error))
        self._cell = None

    def _follow(self, shown: object) -> None:
        block = self._page.blocks[self._block]
        code, tree = self._python
        lines_above = block.first_line - 1 + magics.lines_skipped(block.code)
        ast.increment_lineno(tree, lines_above)
        for use in client.uses()[self._kept_before :]:
            use.move_down(self._shell.user_ns, lines_above)
        visibility = self._visibilities[self._block]
        try:
            if block is self._page.blocks[-1]:
                self._background.settle()
            self._background.raise_stray()
        except (Stray, Unfinished) as failure:
            self._failures.append(Finding(self._place(), message_of(failure)))
        statements = self._scope.bindings.add(code, tree, lines_above + 1, visibility)
        self._schedule.ran_cell(self._block, statements, shown)

    def _finish_if_last(self) -> None:
        if self._block == len(self._page.blocks) - 1:
            outcome = self._schedule.finish()
            outcome.failures += self._failures[:1]
            outcome.failures += self._unheeded.findings(has_ties=bool(outcome.evaluations))
            process.leave()
            self._emit(PickledOutcome.of(outcome, self._page.source))


def _display_figure(figure: Any) -> None:
    from pacgeo.run.capture import figures  # which imports matplotlib

    _display_html(figures.as_html(figure))


def _display_html(html: str) -> None:
    from IPython.display import display

    display({"text/html": html}, raw=True)
