"""Running a page's blocks in order, in one fresh namespace."""

import ast
import contextlib
import os
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any

from pacgeo.page.fences import Fence
from pacgeo.page.scan import Page
from pacgeo.provenance.bindings import Bindings
from pacgeo.provenance.recorder import Recorder
from pacgeo.provenance.scopes import Scope
from pacgeo.run import tracebacks
from pacgeo.run.capture import output
from pacgeo.run.capture.background import Background
from pacgeo.run.capture.output import LostOutput
from pacgeo.run.capture.unheeded import Unheeded
from pacgeo.run.outcome import Outcome, Running
from pacgeo.run.patches import matplotlib_show, plotly_show, source_lines, spawned_children
from pacgeo.run.plotly import printed
from pacgeo.run.tie_schedule import TieSchedule
from pacgeo.workers import dependencies
from pacgeo.workers.events import Emit
from pacgeo.workers.faults import Fault


def run(page: Page, root: Path, emit: Emit, suggest: bool) -> Outcome:
    """Run the blocks. The ties are judged only if they all finish."""
    outputs: list[str] = []
    filename = str(page.source.path)
    source_lines.show(filename, _lines(page))
    background = Background()
    recorder = Recorder()
    unheeded = Unheeded(lambda: tracebacks.running(page))
    with (
        output.recorded(emit) as recording,
        _main(filename) as namespace,
        background.watched(),
        unheeded.watched(),
        matplotlib_show.redirected(_print_figure),
        plotly_show.redirected(printed.show),
        recorder.installed(),
    ):
        bindings = Bindings()
        schedule = TieSchedule(page, Scope(bindings, namespace, recorder), emit, suggest)
        for index, block in enumerate(page.blocks):
            emit(Running(block.opening.start, len(block.header)))
            # HTML that is shown as code is no chart.
            amend = str if block.options.get("result") else printed.with_charts
            try:
                tree = _parse(block, filename)
                code = compile(recorder.rewritten(tree), filename, "exec", dont_inherit=True)
                with _ours():
                    for file in dependencies.named_in(tree):
                        emit(file)
                with _workdir(block), _width(block), recording.as_stdout(amend):
                    exec(code, namespace)
                    if block is page.blocks[-1]:
                        background.settle()
                background.raise_stray()
                with _ours():
                    outputs.append(amend(recording.take()))  # a child may have printed one
                    added = bindings.add(block.python, tree, block.first_line, block.visibility)
                    schedule.ran(index, added)
            except Fault:
                raise
            except BaseException as error:
                cause = LostOutput(LostOutput.OVER_THE_LIMIT) if recording.overflowed else error
                cause.__traceback__ = error.__traceback__
                return Outcome(outputs, failures=[tracebacks.finding(cause, block, page, root)])
        outcome = schedule.finish()
        outcome.failures += unheeded.findings(has_ties=bool(outcome.evaluations))
    return replace(outcome, outputs=outputs)


def _print_figure(figure: Any) -> None:
    from pacgeo.run.capture import figures  # which imports matplotlib

    print(f"\n\n{figures.as_html(figure)}\n")


@contextlib.contextmanager
def _ours() -> Iterator[None]:
    """Report a failure within as pacgeo's own fault, and not as the block's."""
    try:
        yield
    except RecursionError:  # the code is nested too deeply for anyone
        raise
    except Exception as error:
        raise Fault.of(error) from None


@contextlib.contextmanager
def _main(filename: str) -> Iterator[dict[str, Any]]:
    """A page is `__main__` while it runs, since dataclasses and pickle look it up there."""
    module = ModuleType("__main__")
    module.__file__ = os.path.abspath(filename)
    outer = sys.modules["__main__"]
    sys.modules["__main__"] = module
    try:
        with spawned_children.kept_from(module):
            yield vars(module)
    finally:
        vars(module).clear()  # which closes the files that it left open
        sys.modules["__main__"] = outer


def _workdir(block: Fence) -> contextlib.AbstractContextManager[None]:
    folder = block.options.get("workdir")
    return contextlib.chdir(folder) if folder else contextlib.nullcontext()


@contextlib.contextmanager
def _width(block: Fence) -> Iterator[None]:
    width = int(block.options.get("width", 0))
    if not width:
        yield
        return
    outer = os.environ.get("COLUMNS")
    os.environ["COLUMNS"] = str(width)
    try:
        yield
    finally:
        os.environ.pop("COLUMNS", None)
        if outer is not None:
            os.environ["COLUMNS"] = outer


def _lines(page: Page) -> list[str]:
    """The page's code at its Markdown lines, with blanks for the prose."""
    lines: list[str] = []
    for block in page.blocks:
        lines += ["\n"] * (block.first_line - 1 - len(lines))
        lines += [line + "\n" for line in block.python.split("\n")]
    return lines


def _parse(block: Fence, filename: str) -> ast.Module:
    above = block.first_line - 1
    with contextlib.suppress(SyntaxError):
        return ast.increment_lineno(ast.parse(block.python, filename), above)
    # Blank lines put every line number in the error right, but would be slow for each block.
    return ast.parse("\n" * above + block.python, filename)
