"""Words are guarded by a condition that is false, as in `[fewer](=2<n)` when n is 1.

A condition that is constant, or compares a thing with itself, guards nothing and is broken.
"""

import ast
from collections.abc import Iterator

from pacgeo.page.findings import Finding
from pacgeo.page.scan import Page
from pacgeo.provenance.statements import free_names
from pacgeo.provenance.values import Guard
from pacgeo.run.outcome import Outcome


def check(page: Page, outcome: Outcome) -> Iterator[Finding]:
    for each in outcome.evaluations.values():
        if not isinstance(each.value, Guard):
            continue
        condition = each.tie.code
        if not each.value.holds:
            advice = "reword the sentence, or mend the code"
            yield each.tie.finding(f"`{condition}` is false; {advice}", "stale")
        elif _is_vacuous(ast.parse(condition, mode="eval").body):
            advice = "compare two different things, or write (=) if the words claim nothing"
            yield each.tie.finding(f"`{condition}` cannot fail, so it checks nothing; {advice}")


def _is_vacuous(condition: ast.expr) -> bool:
    """Whether a condition that holds would hold whatever the page's values."""
    match condition:
        case ast.BoolOp(ast.And(), parts):
            return all(map(_is_vacuous, parts))
        case ast.BoolOp(ast.Or(), parts):
            return any(map(_is_vacuous, parts))
        case ast.UnaryOp(ast.Not(), inner) | ast.Call(ast.Name("bool"), [inner]):
            return _is_vacuous(inner)
        case ast.Compare(left, _, others):
            return _are_the_same([left, *others]) or not free_names(condition)
        case ast.Call(ast.Attribute(attr="isclose" | "allclose"), [left, right, *_]):
            return _are_the_same([left, right])
    return not free_names(condition)


def _are_the_same(sides: list[ast.expr]) -> bool:
    """A call may answer differently each time, so `draw()==draw()` is a real test."""
    has_a_call = any(isinstance(node, ast.Call) for node in ast.walk(sides[0]))
    return len(set(map(ast.dump, sides))) == 1 and not has_a_call
