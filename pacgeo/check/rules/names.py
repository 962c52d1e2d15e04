"""An entry of `names:` labels nothing that the page has, so no card would show it."""

import ast
import builtins
from collections.abc import Iterator

from pacgeo.page.findings import Finding
from pacgeo.page.scan import Page
from pacgeo.page.source import yaml_places
from pacgeo.provenance.statements import free_names
from pacgeo.run.outcome import Outcome


def check(page: Page, outcome: Outcome) -> Iterator[Finding]:
    if not outcome.evaluations:  # with no tie, the key may be another plugin's
        return
    known = outcome.candidates.names | outcome.module_names | vars(builtins).keys()
    for code in page.front_matter.names:
        if _is_made_of(code, known):
            continue
        span = yaml_places.entry(page.front_matter.span, "names") or page.front_matter.span
        message = f"`names:` labels `{code}`, which the page does not have; correct or remove it"
        yield Finding(span, message, quote=code)


def _is_made_of(code: str, known: set[str]) -> bool:
    try:
        return known.issuperset(free_names(ast.parse(code.strip(), mode="eval")))
    except (SyntaxError, ValueError):
        return False
