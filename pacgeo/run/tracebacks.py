"""A failure in a page's code, as a finding at the line that the author wrote."""

import os
import re
from pathlib import Path
from traceback import StackSummary, TracebackException, extract_stack

from pacgeo.page.fences import Fence
from pacgeo.page.findings import Finding
from pacgeo.page.scan import Page
from pacgeo.page.source.spans import Span
from pacgeo.run.capture.background import Stray, Unfinished
from pacgeo.run.capture.output import LostOutput
from pacgeo.run.patches.spawned_children import OutOfReach
from pacgeo.workers.events import clip, describe
from pacgeo.workers.process import is_authors

MAX_LINES = 60


def finding(failure: BaseException, block: Fence, page: Page, root: Path) -> Finding:
    error = failure.error if isinstance(failure, Stray) else failure
    report = TracebackException.from_exception(error)
    span = _innermost(error.stack if isinstance(error, Unfinished) else report.stack, page)
    if span is None and isinstance(error, SyntaxError) and error.filename == str(page.source.path):
        span = block.code_at((error.lineno or 0) - block.first_line, (error.offset or 1) - 1)
    traced = not isinstance(error, LostOutput | Unfinished | OutOfReach)
    detail = _detail(report, page, root) if traced else ""
    span = span or block.opening
    return Finding(span, message_of(failure), quote=span.place.whole_line.strip(), detail=detail)


def running(page: Page) -> Span:
    """Where on the page this thread is, or else the top of the page."""
    return _innermost(extract_stack(), page) or page.source.span(0)


def message_of(failure: BaseException) -> str:
    match failure:
        case Stray(error=LostOutput()):
            return str(failure.error)
        case SystemExit():
            return "the block exits, so the page cannot finish; remove the exit"
        case Unfinished():
            return "a thread is still running after the last block; join it, or make it a daemon"
        case OutOfReach() | LostOutput():
            return str(failure)
        case Stray():
            return f"{failure.where} raises {describe(failure.error)}; mend it"
    return f"the block raises {describe(failure)}; mend it"


def _innermost(stack: StackSummary, page: Page) -> Span | None:
    """Where on the page the innermost of its frames stands."""
    for frame in reversed(stack):
        if frame.filename == str(page.source.path) and (line := frame.lineno):
            block = next(each for each in reversed(page.blocks) if each.first_line <= line)
            line -= block.first_line
            # Python counts a frame's column in bytes.
            before = block.code_at(line).text.encode()[: frame.colno or 0]
            return block.code_at(line, len(before.decode(errors="ignore")))
    return None


def _detail(report: TracebackException, page: Page, root: Path) -> str:
    """The author's frames, each under the name of the file in which its line stands."""

    def relocated(frame: re.Match[str]) -> str:
        place = page.source.line_start(int(frame[1]))
        return f'File "{place.file.path}", line {place.line}'

    report.stack[:] = [frame for frame in report.stack if is_authors(frame.filename)]
    if not report.stack:
        return ""
    on_page = rf'File "{re.escape(str(page.source.path))}", line (\d+)'
    text = re.sub(on_page, relocated, "".join(report.format())).replace(f"{root}{os.sep}", "")
    return "\n".join(map(clip, text.rstrip().split("\n")[-MAX_LINES:]))
