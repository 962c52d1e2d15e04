"""Running a notebook's code cells with mkdocs-jupyter, inside a worker."""

import contextlib
import json
import logging
import os
import re
import tempfile
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from multiprocessing.connection import Listener
from pathlib import Path
from typing import Any, NamedTuple

from pacgeo.page.fences import Fence, Visibility
from pacgeo.page.findings import Finding
from pacgeo.page.scan import Page
from pacgeo.page.source.notebook import cells
from pacgeo.page.source.notebook.cells import Cell
from pacgeo.page.source.notebook.conventions import Conventions
from pacgeo.page.source.notebook.markdown import FOLD
from pacgeo.run.capture.terminal import as_displayed
from pacgeo.run.notebook import agent, displays, kernel_start, latex_output, magics
from pacgeo.run.notebook.agent import CellBegins, Job, PickledOutcome
from pacgeo.run.outcome import MAX_OUTPUT, Outcome, Running
from pacgeo.run.patches import jupyter_html
from pacgeo.workers.dependencies import Touched
from pacgeo.workers.events import Emit, clip
from pacgeo.workers.faults import Fault

_BARE = Cell({}, [], ())  # stands for the cell of a block that is written in Markdown


class _Result(NamedTuple):
    """What one cell gave."""

    html: str
    lost: list[str]  # the MIME types of the outputs that cannot be shown


@dataclass(frozen=True)
class Kernel:
    """Runs a notebook's page, as `blocks.run` does a Markdown page."""

    conventions: Conventions = field(default_factory=Conventions)

    def __call__(self, page: Page, root: Path, emit: Emit, suggest: bool) -> Outcome:
        of_blocks = self._cells_of_blocks(page)
        with tempfile.TemporaryDirectory(prefix="pacgeo-") as folder:
            if self.conventions.runs(page.source.path):
                job = Job(page, root, suggest, list(map(_visibility, page.blocks, of_blocks)))
                ran = self._run(job, of_blocks, Path(folder), emit)
            else:
                stored = [_code_cell("", outputs=_stored(cell)) for cell in of_blocks]
                ran = _converted(stored, Path(folder)), _unevaluated(page)
        if isinstance(ran, Finding):
            return Outcome(failures=[ran])
        results, outcome = ran
        for block, cell, result in zip(page.blocks, of_blocks, results, strict=True):
            outcome.outputs.append(_shown(cell, result.html).replace(f"{root}{os.sep}", ""))
            outcome.failures += _losses(block, cell, result.lost)
        if len("".join(outcome.outputs).encode()) > MAX_OUTPUT:
            message = f"the notebook prints over the limit of {MAX_OUTPUT:,} bytes; print less"
            return Outcome(failures=[Finding(page.blocks[0].code_at(0), message)])
        return outcome

    def _cells_of_blocks(self, page: Page) -> list[Cell]:
        """The cell behind each block, whose `session` option is the cell's number."""
        saved = cells.read(page.source.place(0).file, self.conventions)
        by_session = {str(number): cell for number, cell in enumerate(saved) if cell.kind == "code"}
        return [by_session.get(block.options.get("session", ""), _BARE) for block in page.blocks]

    def _run(
        self, job: Job, saved: list[Cell], folder: Path, emit: Emit
    ) -> tuple[list[_Result], Outcome] | Finding:
        # Slow imports, which only a worker with a notebook should pay for.
        from jupyter_client.kernelspec import NoSuchKernel
        from nbclient.exceptions import CellExecutionError, DeadKernelError

        os.environ["IPYTHONDIR"] = str(folder)  # no profile of the author's, and no history
        os.environ.pop("MPLBACKEND", None)  # the kernel shows figures inline
        page, name = job.page, self.conventions.kernel
        relay = _Relay(job, emit)
        code = [
            _code_cell(block.code, tags=[tag for tag in cell.tags if tag == "raises-exception"])
            for block, cell in zip(page.blocks, saved, strict=True)
        ]
        with Listener() as listener:
            threading.Thread(target=relay.serve, args=[listener], daemon=True).start()
            module = f"__import__('importlib').import_module({agent.__name__!r})"
            setup = f"{module}.Agent(get_ipython(), {listener.address!r});"
            to_run = [_code_cell(setup), *code]
            top = page.blocks[0].code_at(0) if code else page.source.span(0)
            try:
                results = kernel_start.retried(lambda: _converted(to_run, folder, name))[1:]
            except kernel_start.NotStarted as error:
                reason = clip(str(error))
                message = f"the kernel {name} did not start ({reason}); mend it, or name another"
                return Finding(top, message)
            except (CellExecutionError, DeadKernelError, NoSuchKernel) as error:
                if relay.running:
                    return _failure(error, relay.running)
                message = f"no kernel named {name} can import pacgeo; install one, or name another"
                return Finding(top, message)
        return results, relay.outcome()


class _Relay:
    """The worker's end of the line to the agent. It passes the kernel's events on to the pool."""

    def __init__(self, job: Job, emit: Emit) -> None:
        self._job, self._emit = job, emit
        self.running: Fence | None = None
        self._ending: PickledOutcome | Fault | None = None

    def serve(self, listener: Listener) -> None:
        with contextlib.suppress(EOFError, OSError), listener.accept() as connection:
            connection.send(self._job)
            while True:
                connection.send(self._answer(connection.recv()))

    def _answer(self, event: object) -> object:
        match event:
            case CellBegins(block):
                self.running = self._job.page.blocks[block]
                return self._emit(Running(self.running.code_at(0).start, 0))
            case PickledOutcome() | Fault():
                self._ending = self._ending or event
                return None
            case Touched() if event.path.startswith(os.environ["IPYTHONDIR"]):
                return None
        return self._emit(event)

    def outcome(self) -> Outcome:
        page = self._job.page
        if isinstance(self._ending, Fault):
            raise self._ending
        if self._ending is None:
            message = "pacgeo lost track of the cells from here on; leave IPython's events alone"
            return Outcome(failures=[Finding((self.running or page.blocks[0]).code_at(0), message)])
        return self._ending.outcome(page.source)


def _unevaluated(page: Page) -> Outcome:
    message = "this notebook is not run, so a tie has no value; let it run, or write (=)"
    return Outcome(failures=[tie.finding(message) for tie in page.ties.values() if not tie.exempt])


def _converted(code: list[dict[str, Any]], folder: Path, kernel: str = "") -> list[_Result]:
    """Each cell's outputs as HTML: what it gives in `kernel`, or with none what it has stored."""
    from mkdocs_jupyter import nbconvert2
    from mkdocs_jupyter.convert import nb2html

    losses: list[list[str]] = []

    def amend(outputs: list[displays.Output]) -> list[displays.Output]:
        shown, lost = displays.showable(outputs)
        losses.append(lost)
        return shown

    logging.disable()
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": code}
    copy = folder / "cells.ipynb"
    copy.write_text(json.dumps(notebook), "utf-8")
    with jupyter_html.amended(nbconvert2, amend):
        html = nb2html(str(copy), execute=bool(kernel), kernel_name=kernel, allow_errors=False)
    outputs = jupyter_html.outputs(html, latex_output.as_html)
    return [_Result(*each) for each in zip(outputs, losses, strict=True)]


def _code_cell(
    code: str, tags: Sequence[str] = (), outputs: Sequence[object] = ()
) -> dict[str, Any]:
    source = code if code.strip() else "pass"  # an empty cell would be passed over
    ran = {"outputs": outputs, "execution_count": None}
    return {"cell_type": "code", "source": source, "metadata": {"tags": tags}, **ran}


def _stored(cell: Cell) -> list[object]:
    """The cell's stored outputs as a run would give them: an error without its traceback."""
    outputs = []
    for output in cell.saved.get("outputs", ()):
        if "ename" in output:
            output = output | {"traceback": [f"{output['ename']}: {output['evalue']}"]}
        outputs.append(output)
    return outputs


def _visibility(block: Fence, cell: Cell) -> Visibility:
    if cell is _BARE:
        return block.visibility
    return "hidden" if cell.is_removed else "shown"


def _has_no_output(cell: Cell) -> bool:
    return "remove-cell" in cell.tags or "remove-output" in cell.tags


def _losses(block: Fence, cell: Cell, lost: list[str]) -> Iterator[Finding]:
    if lost and not _has_no_output(cell):
        message = (
            f"a page cannot show this cell's output ({', '.join(dict.fromkeys(lost))}); "
            "display a picture or a text instead, or tag the cell remove-output"
        )
        yield Finding(block.code_at(0), clip(message))


def _shown(cell: Cell, output: str) -> str:
    if _has_no_output(cell):
        return ""
    return f"{FOLD}{output}</details>" if output and "hide-output" in cell.tags else output


def _failure(error: Exception, cell: Fence) -> Finding:
    if not hasattr(error, "ename"):
        return Finding(cell.code_at(0), "the kernel exited or crashed in this cell; mend the cell")
    place = re.search(r"Cell In\[\d+\], line (\d+)", as_displayed(str(error)))
    reason = clip(" ".join(as_displayed(f"{error.ename}: {vars(error)['evalue']}").split()))
    index = magics.lines_skipped(cell.code) + int(place[1]) - 1 if place else 0
    line = cell.code_at(index)
    return Finding(line, f"the cell raises {reason}; mend it", quote=line.text.strip())
