"""Running a notebook's code cells with mkdocs-jupyter, inside a worker."""

import json
import logging
import os
import re
import sys
import tempfile
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from multiprocessing.connection import Client, Listener
from pathlib import Path
from typing import Any, NamedTuple

from pacgeo.prose.findings import Finding
from pacgeo.prose.patches import jupyter_html
from pacgeo.prose.read.notebook import cells
from pacgeo.prose.read.notebook.cells import Cell
from pacgeo.prose.read.notebook.conventions import Conventions
from pacgeo.prose.read.notebook.markdown import FOLD
from pacgeo.prose.run import displays, latex_output
from pacgeo.prose.run.dependencies import Touched
from pacgeo.prose.run.experiments.job import open_lab
from pacgeo.prose.run.outcome import MAX_OUTPUT, Emit, Outcome, Running, clip
from pacgeo.prose.run.surroundings.terminal import as_displayed
from pacgeo.prose.scan.fences import Fence
from pacgeo.prose.scan.page import Page

_BARE = Cell({}, [], ())  # stands for the cell of a block that is written in Markdown


class _Result(NamedTuple):
    """What one cell gave."""

    html: str
    lost: list[str]  # the MIME types of the outputs that cannot be shown


@dataclass(frozen=True)
class Kernel:
    conventions: Conventions = field(default_factory=Conventions)

    def __call__(self, page: Page, root: Path, emit: Emit) -> Outcome:
        if not page.blocks:
            return Outcome()
        saved = cells.read(page.source.place(0).file, self.conventions)
        by_session = {str(number): cell for number, cell in enumerate(saved) if cell.kind == "code"}
        of_blocks = [
            by_session.get(block.options.get("session", ""), _BARE) for block in page.blocks
        ]
        with tempfile.TemporaryDirectory(prefix="pacgeo-") as folder:
            if self.conventions.runs(page.source.path):
                results = self._run(page, of_blocks, root, Path(folder), emit)
            else:
                stored = [_code_cell("", outputs=_stored(cell)) for cell in of_blocks]
                results = _converted(stored, Path(folder))
        if isinstance(results, Finding):
            return Outcome(failures=[results])
        outcome = Outcome()
        for block, cell, result in zip(page.blocks, of_blocks, results, strict=True):
            outcome.outputs.append(_shown(cell, result.html).replace(f"{root}{os.sep}", ""))
            outcome.failures += _losses(block, cell, result.lost)
        if len("".join(outcome.outputs).encode()) > MAX_OUTPUT:
            message = f"the notebook prints over the limit of {MAX_OUTPUT:,} bytes; print less"
            return Outcome(failures=[Finding(page.blocks[0].code_at(0), message)])
        return outcome

    def _run(
        self, page: Page, saved: list[Cell], root: Path, folder: Path, emit: Emit
    ) -> list[_Result] | Finding:
        # Slow imports, which only a worker with a notebook should pay for.
        from jupyter_client.kernelspec import NoSuchKernel
        from nbclient.exceptions import CellExecutionError, DeadKernelError

        os.environ["IPYTHONDIR"] = str(folder)  # no profile of the author's, and no history
        os.environ.pop("MPLBACKEND", None)  # the kernel shows figures inline
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # the kernel's chatter is not the author's
        started: list[Fence] = []
        with Listener() as listener:
            relay = partial(_relay, listener, page, started, emit)
            threading.Thread(target=relay, daemon=True).start()
            places = (listener.address, str(root), str(page.source.path.parent))
            setup = f"from {__name__} import enter_kernel; enter_kernel(get_ipython(), *{places!r})"
            code = [
                _code_cell(
                    block.code, tags=["raises-exception"] * ("raises-exception" in cell.tags)
                )
                for block, cell in zip(page.blocks, saved, strict=True)
            ]
            try:
                name = self.conventions.kernel
                return _converted([_code_cell(setup), *code], folder, name)[1:]
            except (CellExecutionError, DeadKernelError, NoSuchKernel) as error:
                if started:
                    return _failure(error, started[-1])
                message = f"no kernel named {name} can import pacgeo; install one, or name another"
                return Finding(page.blocks[0].code_at(0), message)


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
    (copy := folder / "cells.ipynb").write_text(json.dumps(notebook), "utf-8")
    with jupyter_html.amended(nbconvert2, amend):
        html = nb2html(str(copy), execute=bool(kernel), kernel_name=kernel, allow_errors=False)
    outputs = jupyter_html.outputs(html, latex_output.as_html)
    return [_Result(*each) for each in zip(outputs, losses, strict=True)]


def _code_cell(
    code: str, tags: Sequence[str] = (), outputs: Sequence[object] = ()
) -> dict[str, Any]:
    ran = {"outputs": outputs, "execution_count": None}
    return {"cell_type": "code", "source": code or "pass", "metadata": {"tags": tags}, **ran}


def _stored(cell: Cell) -> list[object]:
    """As a run would give them: an error without the paths in its traceback."""
    return [
        each | {"traceback": [f"{each['ename']}: {each['evalue']}"]} if "ename" in each else each
        for each in cell.saved.get("outputs", ())
    ]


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


def enter_kernel(shell: Any, address: str, root: str, folder: str) -> None:
    """Runs first in the kernel, which then reports each cell and each file that it reads."""
    connection, turn = Client(address), threading.RLock()

    def emit(event: object) -> Any:
        with turn:
            connection.send(event)
            return connection.recv()  # so the worker knows of a cell before the cell can fail

    def announce(cell: Any) -> None:
        if cell.store_history:  # not code that a magic such as %%capture runs within its cell
            emit(None)

    shell.events.register("pre_run_cell", announce)
    sys.stderr = open(os.devnull, "w")  # noqa: SIM115 - warnings are left out, for good
    open_lab(Path(root), emit)
    os.chdir(folder)  # where Jupyter would run it


def _relay(listener: Listener, page: Page, started: list[Fence], emit: Emit) -> None:
    scratch = os.environ["IPYTHONDIR"]
    try:
        with listener.accept() as connection:
            while True:
                if (event := connection.recv()) is None:
                    started.append(page.blocks[min(len(started), len(page.blocks) - 1)])
                    event = Running(started[-1].code_at(0).start, 0)
                is_scratch = isinstance(event, Touched) and event.path.startswith(scratch)
                connection.send(None if is_scratch else emit(event))
    except (EOFError, OSError):
        return


def _failure(error: Exception, cell: Fence) -> Finding:
    if not hasattr(error, "ename"):
        return Finding(cell.code_at(0), "the kernel exited or crashed in this cell; mend the cell")
    place = re.search(r"Cell In\[\d+\], line (\d+)", as_displayed(str(error)))
    reason = clip(" ".join(as_displayed(f"{error.ename}: {vars(error)['evalue']}").split()))
    # IPython counts from the first line of code, after any blank ones and any cell magic.
    skipped = re.match(r"\s*(?:%%.*\s*)?", cell.code)
    line = cell.code_at(skipped[0].count("\n") + int(place[1]) - 1 if place and skipped else 0)
    return Finding(line, f"the cell raises {reason}; mend it", quote=line.text.strip())
