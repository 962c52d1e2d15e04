"""A tie or a block is indented too far, so Markdown would publish it as code, unchecked.

One that shares no name with the page is taken for an example, and left alone.
"""

import ast
import builtins
import contextlib
from collections.abc import Iterable, Iterator

from pacgeo.page.findings import Finding
from pacgeo.page.scan import Page
from pacgeo.provenance.bindings import Bindings
from pacgeo.provenance.statements import free_names
from pacgeo.run.outcome import Outcome

_ADVICE = "indent it less or, to show it as it is, put a fence around it"


def check(page: Page, outcome: Outcome) -> Iterator[Finding]:
    if not (page.indented_ties or page.indented_blocks):
        return
    defined = _bound(block.python for block in page.blocks) | outcome.candidates.names
    for tie in page.indented_ties:
        names = _read([tie.code])
        if names & defined and names <= defined | vars(builtins).keys():
            yield tie.finding(f"this tie is indented into a code block; {_ADVICE}")
    wanted = _read(tie.code for tie in page.ties.values())
    wanted |= _read(block.python for block in page.blocks)
    for block in page.indented_blocks:
        uses_the_page = _read([block.python]) & defined
        is_missed = _bound([block.python]) & (wanted - defined)
        if uses_the_page or is_missed:
            message = f"this block is indented into a code block, and never runs; {_ADVICE}"
            yield Finding(block.opening, message)


def _parsed(codes: Iterable[str]) -> Iterator[tuple[str, ast.Module]]:
    for code in codes:
        with contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            yield code, ast.parse(code)


def _read(codes: Iterable[str]) -> set[str]:
    """The names that these pieces of code take from elsewhere."""
    names: set[str] = set()
    for code, tree in _parsed(codes):
        names |= set(free_names(tree)) - _bound([code])
    return names


def _bound(codes: Iterable[str]) -> set[str]:
    bindings = Bindings()
    for code, tree in _parsed(codes):
        bindings.add(code, tree)
    return set(bindings.counts)
