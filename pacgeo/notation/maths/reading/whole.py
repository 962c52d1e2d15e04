"""Whether some nodes are a whole term of the row around them, as `x+1` is not of `a-x+1`."""

from pacgeo.notation.maths import shown
from pacgeo.notation.maths.reading import rows
from pacgeo.notation.maths.terms import INVERSES, LOGARITHMS, TRIGONOMETRIC
from pacgeo.notation.maths.tree import Node, Row

_ADDING = ("+", "-", "±", "∓")
_MULTIPLYING = ("*", "/", "⊙")
_POSTFIX = (*rows.SCRIPTS, "!")
_FUNCTIONS = (*LOGARITHMS, *TRIGONOMETRIC, *INVERSES, "exp")
_PREFIXES = ("Δ", "δ", "d", "∂", "∇")  # Δx is one thing, and Δx² its square
_BARS = ("|", "‖")


def is_whole(before: Row, nodes: Row, after: Row) -> bool:
    """All three have been through `shown`."""
    outer = _outside_bars([node for _, node in rows.outermost(nodes)])
    if len(outer) == 1:
        return True
    last, following = _last(before), after[0] if after else None
    bound_before = bool(last) and _binds_before(before)
    bound_after = following is not None and _binds_after(following, before)
    if any(map(shown.relation, outer)):
        signed = last in _ADDING or (following is not None and following.shows in _ADDING)
        return not (bound_before or bound_after or signed)
    if _is_sum(outer):
        return not (bound_before or bound_after or last in _ADDING[1:])
    if outer and outer[0].shows in _ADDING and bound_before and last not in _MULTIPLYING:
        return False  # its sign would subtract it
    return _is_one_thing(outer) or _is_a_whole_product(last, outer, following, bound_after)


def _is_a_whole_product(last: str, outer: Row, following: Node | None, bound_after: bool) -> bool:
    if last == "/" or (following is not None and following.shows in _POSTFIX):
        return False
    # In a/b c and in ln x y, the next factor would join what is under the slash or the function.
    is_open = any(node.shows == "/" for node in outer) or (
        any(node.shows in _FUNCTIONS for node in outer) and outer[-1].shows not in rows.OPENING
    )
    joins = following is not None and following.shows not in (*_MULTIPLYING, *_FUNCTIONS)
    return not (is_open and bound_after and joins)


def _outside_bars(outer: Row) -> Row:
    """With each |x| as its first bar, unless a bar has no fellow."""
    kept, within = [], ""
    for node in outer:
        if not within:
            kept.append(node)
        if node.shows in _BARS and within in ("", node.shows):
            within = "" if within else node.shows
    return outer if within else kept


def _is_sum(outer: Row) -> bool:
    return any(node.shows in _ADDING for node in outer[1:])


def _is_one_thing(outer: Row) -> bool:
    """A symbol with its scripts and its arguments."""
    first, *rest = outer[1:] if outer[0].shows in _PREFIXES else outer
    if first.kind == "number":
        return all(node.shows in _POSTFIX for node in rest)
    return all(node.shows in (*_POSTFIX, "(", "[") for node in rest)


def _last(before: Row) -> str:
    return before[-1].shows if before else ""


def _binds_before(before: Row) -> bool:
    """Whether the row ends in a factor, a function or a sign that multiplies."""
    last = before[-1]
    if any(node.shows == "∀" for node in before[-2:]):
        return False
    if last.shows in _BARS:
        return _count(last.shows, before) % 2 == 0
    return last.shows in (*_MULTIPLYING, *_POSTFIX, *rows.CLOSING) or _is_factor(last)


def _binds_after(following: Node, before: Row) -> bool:
    if following.shows in _BARS:
        return _count(following.shows, before) % 2 == 0
    return following.shows in (*_MULTIPLYING, *_POSTFIX, *rows.OPENING) or _is_factor(following)


def _is_factor(node: Node) -> bool:
    if node.kind == "sign":
        return node.shows.isalnum() or node.shows in ("∑", "∏", "∫", "∂", "∇")
    return node.kind in ("number", "tie", "environment") or (
        node.kind == "command" and not shown.relation(node)
    )


def _count(bar: str, row: Row) -> int:
    return sum(node.shows == bar for node in row)
