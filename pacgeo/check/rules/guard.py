"""Words are guarded by a condition that is false, as in `[fewer](=2<n)` when n is 1.

A condition that no value could make false, such as `x==x`, guards nothing and is broken.
"""

import ast
from collections.abc import Iterator
from itertools import pairwise

from pacgeo.page.findings import Finding
from pacgeo.page.scan import Page
from pacgeo.provenance.values import Guard
from pacgeo.run.outcome import Outcome

# Which of "less", "equal" and "greater" each comparison lets pass.
_PASSES = {
    **{ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
    **{ast.Eq: "=", ast.Is: "=", ast.NotEq: "<>", ast.IsNot: "<>"},
}
_MIRRORED = str.maketrans("<>", "><")
# Any other function may answer differently when it is called again.
_PURE = {"abs", "bool", "float", "int", "isclose", "allclose", "len", "max", "min", "round", "sum"}
_SHIFTS = {ast.Add: 1, ast.Sub: -1}


def check(page: Page, outcome: Outcome) -> Iterator[Finding]:
    for each in outcome.evaluations.values():
        if not isinstance(each.value, Guard):
            continue
        condition = each.tie.code
        if not each.value.holds:
            advice = "reword the sentence, or mend the code"
            yield each.tie.finding(f"`{condition}` is false; {advice}", "stale")
        elif _foregone(ast.parse(condition, mode="eval").body):
            advice = "compare two different things, or write (=) if the words claim nothing"
            yield each.tie.finding(f"`{condition}` cannot fail, so it checks nothing; {advice}")


def _foregone(node: ast.expr) -> bool | None:
    """The truth of a condition, if its form alone decides it; otherwise None."""
    match node:
        case ast.Constant(value):
            return bool(value)
        case ast.UnaryOp(ast.Not(), operand):
            return None if (truth := _foregone(operand)) is None else not truth
        case ast.Call(args=[inner]) if _function(node) == "bool":
            return _foregone(inner)
        case ast.Call(args=[a, b]) if _function(node) in ("isclose", "allclose") and _same(a, b):
            return True
        case ast.BoolOp(ast.And(), parts):
            return _all([_foregone(part) for part in parts])
        case ast.BoolOp(ast.Or(), parts):
            return True if any(map(_foregone, parts)) or _exhaustive(parts) else None
        case ast.Compare(left, tests, others):
            links = zip(tests, pairwise([left, *others]), strict=True)
            return _all([_link(test, *sides) for test, sides in links])
    return None


def _all(truths: list[bool | None]) -> bool | None:
    """`and`, where None is a truth that is not known."""
    if False in truths:
        return False
    return None if None in truths else True


def _link(test: ast.cmpop, left: ast.expr, right: ast.expr) -> bool | None:
    """The truth of one comparison, if it is the same however its sides can stand."""
    if type(test) not in _PASSES:
        return None
    possible = set(_orders(left, right)) & set(_orders(right, left).translate(_MIRRORED))
    passing = possible & set(_PASSES[type(test)])
    if not passing:
        return False
    return True if passing == possible else None


def _orders(left: ast.expr, right: ast.expr) -> str:
    """How `left` can stand to `right`: some of <, = and >."""
    a, b = _constant(left), _constant(right)
    if isinstance(left, ast.BinOp) and type(left.op) in _SHIFTS and _same(left.left, right):
        shift = _constant(left.right)  # x+1 stands to x as 1 does to 0
        a = None if shift is None else _SHIFTS[type(left.op)] * shift
        b = 0
    if a is not None and b is not None:
        if a == b:
            return "="
        return ">" if a > b else "<"
    if _function(left) in ("abs", "len") and b is not None and b <= 0:
        return ">" if b < 0 else ">="
    return "=" if _same(left, right) else "<=>"


def _constant(node: ast.expr) -> float | None:
    match node:
        case ast.Constant(int() | float() as value):
            return value
        case ast.UnaryOp(ast.USub(), operand):
            return None if (number := _constant(operand)) is None else -number
        case ast.BinOp(left, ast.Sub() | ast.Div() as operation, right) if _same(left, right):
            return 1 if isinstance(operation, ast.Div) else 0  # x/x, or x-x
        case ast.Call(args=[inner]) if _function(node) == "abs":
            return None if (number := _constant(inner)) is None else abs(number)
    return None


def _exhaustive(parts: list[ast.expr]) -> bool:
    """Whether one of the parts must hold, as in `a<b or a>=b` and `p or not p`."""
    passed: dict[tuple[str, ...], set[str]] = {}
    for part in filter(_is_pure, parts):
        match part:
            case ast.Compare(left, [test], [right]):
                sides, passes = (ast.dump(left), ast.dump(right)), _PASSES.get(type(test), "")
                passed.setdefault(sides, set()).update(passes)
                passed.setdefault(sides[::-1], set()).update(passes.translate(_MIRRORED))
            case ast.UnaryOp(ast.Not(), operand) if any(_same(operand, each) for each in parts):
                return True
    return set("<=>") in passed.values()


def _same(a: ast.expr, b: ast.expr) -> bool:
    return ast.dump(a) == ast.dump(b) and _is_pure(a)


def _is_pure(node: ast.expr) -> bool:
    return all(_function(each) in _PURE for each in ast.walk(node) if isinstance(each, ast.Call))


def _function(node: ast.expr) -> str:
    return ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else ""
