"""A notebook's code cells, run in a kernel and then set as HTML by mkdocs-jupyter."""

import contextlib
import json
import os
import re
import tempfile
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from importlib import import_module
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
from pacgeo.run.notebook import agent, displays, latex_output, magics, widgets
from pacgeo.run.notebook.agent import CellBegins, Job, PickledOutcome
from pacgeo.run.notebook.displays import Output
from pacgeo.run.outcome import MAX_OUTPUT, Outcome, Running
from pacgeo.run.patches import jupyter_html
from pacgeo.workers.dependencies import Touched
from pacgeo.workers.events import Emit, clip
from pacgeo.workers.faults import Fault
from pacgeo.workers.worker import SCRATCH

_BARE = Cell({}, [], ())  # stands for the cell of a block that is written in Markdown
_DIED: Output = {"ename": "the kernel died"}


class _Result(NamedTuple):
    """What one cell gave."""

    html: str
    lost: list[str]  # the MIME types of the outputs that cannot be shown


@dataclass(frozen=True)
class NotebookRunner:
    """Runs a notebook's page, as `blocks.run` does a Markdown page."""

    conventions: Conventions = field(default_factory=Conventions)

    def __call__(self, page: Page, root: Path, emit: Emit, suggest: bool) -> Outcome:
        of_blocks = self._cells_of_blocks(page)
        with tempfile.TemporaryDirectory(
            dir=os.environ.get(SCRATCH), ignore_cleanup_errors=True
        ) as folder:
            if self.conventions.runs(page.source.path):
                job = Job(page, root, suggest, list(map(_visibility, page.blocks, of_blocks)))
                ran = self._run(job, of_blocks, Path(folder), emit)
            else:
                ran = list(map(_stored, of_blocks)), _unevaluated(page)
            if isinstance(ran, Finding):
                return Outcome(failures=[ran])
            outputs, outcome = ran
            results = _converted(outputs, Path(folder))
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
    ) -> tuple[list[list[Output]], Outcome] | Finding:
        # Slow imports, which only a worker with a notebook should pay for.
        from jupyter_client.kernelspec import NoSuchKernel
        from nbformat import from_dict

        from pacgeo.run.notebook import kernel

        os.environ["IPYTHONDIR"] = str(folder)  # no profile of the author's, and no history
        os.environ.pop("MPLBACKEND", None)  # the kernel shows figures inline
        page, name = job.page, self.conventions.kernel
        top = page.blocks[0].code_at(0) if page.blocks else page.source.span(0)
        relay = _Relay(job, emit)
        with Listener(str(folder / "agent") if os.name == "posix" else None) as listener:
            module = f"__import__('importlib').import_module({agent.__name__!r})"
            setup = f"{module}.Agent(get_ipython(), {listener.address!r});"
            codes = [setup, *(block.code for block in page.blocks)]
            notebook = from_dict(_notebook([_code_cell(code) for code in codes]))
            try:
                with kernel.started(name, notebook, folder) as client:
                    threading.Thread(target=relay.serve, args=[listener], daemon=True).start()
                    if _error_in(client, 0):
                        raise NoSuchKernel(name)
                    for index, (block, cell) in enumerate(zip(page.blocks, saved, strict=True), 1):
                        error = _error_in(client, index)
                        if error is _DIED or (error and "raises-exception" not in cell.tags):
                            return _failure(error, block)
            except kernel.NotStarted as reason:
                message = f"the kernel {name} did not start ({clip(str(reason))}); mend it"
                return Finding(top, f"{message}, or name another")
            except NoSuchKernel:
                message = f"no kernel named {name} can import pacgeo; install one, or name another"
                return Finding(top, message)
        outputs = [list(widgets.static(cell.outputs, client)) for cell in notebook.cells[1:]]
        return outputs, relay.outcome()


def _error_in(client: Any, index: int) -> Output | None:
    """Run a cell, and return its first error. Cell 0 is our setup, and takes no `In[n]` number."""
    from nbclient.exceptions import DeadKernelError

    try:
        cell = client.execute_cell(client.nb.cells[index], index, store_history=index > 0)
    except DeadKernelError:
        return _DIED
    return next((each for each in widgets.static(cell.outputs, client) if "ename" in each), None)


def warm_up() -> None:
    """Load a kernel's modules and compile the converter's templates, for workers to inherit."""
    for name in ("ipykernel.kernelapp", "pacgeo.run.notebook.kernel"):
        import_module(name)
    printed = import_module("nbformat.v4").new_output("stream", text="a")
    with tempfile.TemporaryDirectory() as folder:
        _converted([[printed]], Path(folder))


class _Relay:
    """The worker's end of the line to the agent. It passes the kernel's events on to the pool."""

    def __init__(self, job: Job, emit: Emit) -> None:
        self._job, self._emit = job, emit
        self._running: Fence | None = None
        self._ending: PickledOutcome | Fault | None = None

    def serve(self, listener: Listener) -> None:
        with contextlib.suppress(EOFError, OSError), listener.accept() as connection:
            connection.send(self._job)
            while True:
                connection.send(self._answer(connection.recv()))

    def _answer(self, event: object) -> object:
        match event:
            case CellBegins(block):
                self._running = self._job.page.blocks[block]
                return self._emit(Running(self._running.code_at(0).start, 0))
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
            block = self._running or page.blocks[0]
            return Outcome(failures=[Finding(block.code_at(0), message)])
        return self._ending.outcome(page.source)


def _unevaluated(page: Page) -> Outcome:
    message = "this notebook is not run, so a tie has no value; let it run, or write (=)"
    return Outcome(failures=[tie.finding(message) for tie in page.ties.values() if not tie.exempt])


def _converted(outputs: list[list[Output]], folder: Path) -> list[_Result]:
    """Each cell's outputs as HTML."""
    showable = list(map(displays.showable, outputs))
    copy = folder / "cells.ipynb"
    notebook = _notebook([_code_cell("", shown) for shown, _ in showable])
    copy.write_text(json.dumps(notebook), "utf-8")
    html = jupyter_html.outputs(jupyter_html.converted(copy), latex_output.as_html)
    return [_Result(each, lost) for each, (_, lost) in zip(html, showable, strict=True)]


def _notebook(code_cells: list[dict[str, Any]]) -> dict[str, Any]:
    return {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": code_cells}


def _code_cell(code: str, outputs: Sequence[Output] = ()) -> dict[str, Any]:
    source = code if code.strip() else "pass"  # an empty cell would be passed over
    ran = {"outputs": list(outputs), "execution_count": None}
    return {"cell_type": "code", "source": source, "metadata": {}, **ran}


def _stored(cell: Cell) -> list[Output]:
    """The cell's stored outputs as a run would give them: an error without its traceback."""
    from nbformat import from_dict
    from nbformat.v4.rwbase import rejoin_lines

    outputs = []
    for output in cell.saved.get("outputs", ()):
        if "ename" in output:
            output = output | {"traceback": [f"{output['ename']}: {output['evalue']}"]}
        outputs.append(output)
    return list(rejoin_lines(from_dict(_notebook([_code_cell("", outputs)]))).cells[0].outputs)


def _visibility(block: Fence, cell: Cell) -> Visibility:
    if cell is _BARE:
        return block.visibility
    return "hidden" if cell.is_removed else "shown"


def _output_is_removed(cell: Cell) -> bool:
    return "remove-cell" in cell.tags or "remove-output" in cell.tags


def _losses(block: Fence, cell: Cell, lost: list[str]) -> Iterator[Finding]:
    if lost and not _output_is_removed(cell):
        message = (
            f"a page cannot show this cell's output ({', '.join(dict.fromkeys(lost))}); "
            "display a picture or a text instead, or tag the cell remove-output"
        )
        yield Finding(block.code_at(0), clip(message))


def _shown(cell: Cell, output: str) -> str:
    if _output_is_removed(cell):
        return ""
    return f"{FOLD}{output}</details>" if output and "hide-output" in cell.tags else output


def _failure(error: Output, cell: Fence) -> Finding:
    if error is _DIED:
        return Finding(cell.code_at(0), "the kernel exited or crashed in this cell; mend the cell")
    place = re.search(r"Cell In\[\d+\], line (\d+)", as_displayed("\n".join(error["traceback"])))
    reason = clip(" ".join(as_displayed(f"{error['ename']}: {error['evalue']}").split()))
    index = magics.lines_skipped(cell.code) + int(place[1]) - 1 if place else 0
    line = cell.code_at(index)
    return Finding(line, f"the cell raises {reason}; mend it", quote=line.text.strip())
