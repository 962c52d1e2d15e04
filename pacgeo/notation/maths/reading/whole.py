"""Whether some nodes are a whole term of the row around them, as `x+1` is not of `a-x+1`."""

from pacgeo.notation.maths import shown
from pacgeo.notation.maths.reading import rows
from pacgeo.notation.maths.terms import FUNCTIONS
from pacgeo.notation.maths.tree import Node, Row

_SUBTRACTING = ("-", "±", "∓")
_ADDING = ("+", *_SUBTRACTING)
_MULTIPLYING = ("*", "/", "⊙")
_POSTFIX = (*rows.SCRIPTS, "!")
_PREFIXES = ("Δ", "δ", "d", "∂", "∇")  # Δx is one thing, and Δx² its square
_BARS = ("|", "‖")


def is_whole(before: Row, nodes: Row, after: Row) -> bool:
    """Whether brackets around `nodes` would leave the meaning of the row as it is.

    All three parts of the row have been through `shown`.
    """
    outer = _outside_bars([node for _, node in rows.outermost(nodes)])
    if len(outer) == 1:
        return True
    sign_before, sign_after = rows.spelt(before[-1:]), rows.spelt(after[:1])
    bound_before = bool(sign_before) and _binds_before(before)
    bound_after = bool(after) and _binds_after(after[0], before)
    if any(map(shown.relation, outer)):
        is_added_to = sign_before in _ADDING or sign_after in _ADDING
        return not (bound_before or bound_after or is_added_to)
    if _is_sum(outer):
        return not (bound_before or bound_after or sign_before in _SUBTRACTING)
    if outer and outer[0].shows in _ADDING and bound_before and sign_before not in _MULTIPLYING:
        return False  # its sign would subtract it
    if _is_one_thing(outer):
        return True
    # What is left is a product.
    if sign_before == "/" or sign_after in _POSTFIX:
        return False
    factor_follows = bound_after and sign_after not in (*_MULTIPLYING, *FUNCTIONS)
    return not (factor_follows and _would_take_in_a_factor(outer))


def _would_take_in_a_factor(product: Row) -> bool:
    """In a/b c and in ln x y, the last factor joins what is under the slash or the function."""
    if any(node.shows == "/" for node in product):
        return True
    has_function = any(node.shows in FUNCTIONS for node in product)
    return has_function and product[-1].shows not in rows.OPENING


def _outside_bars(outer: Row) -> Row:
    """`outer` with each |x| reduced to its first bar, or unchanged if a bar is never closed."""
    kept = []
    open_bar = ""
    for node in outer:
        if not open_bar:
            kept.append(node)
            if node.shows in _BARS:
                open_bar = node.shows
        elif node.shows == open_bar:
            open_bar = ""
    return outer if open_bar else kept


def _is_sum(outer: Row) -> bool:
    return any(node.shows in _ADDING for node in outer[1:])


def _is_one_thing(outer: Row) -> bool:
    """Whether `outer` is one symbol or number, with its scripts and its arguments."""
    first, *rest = outer[1:] if outer[0].shows in _PREFIXES else outer
    if first.kind == "number":
        return all(node.shows in _POSTFIX for node in rest)
    return all(node.shows in (*_POSTFIX, "(", "[") for node in rest)


def _binds_before(before: Row) -> bool:
    """Whether the row ends in a factor, a function or a sign that multiplies."""
    last = before[-1]
    if any(node.shows == "∀" for node in before[-2:]):
        return False
    if last.shows in _BARS:
        return _all_closed(last.shows, before)
    return last.shows in (*_MULTIPLYING, *_POSTFIX, *rows.CLOSING) or _is_factor(last)


def _binds_after(following: Node, before: Row) -> bool:
    if following.shows in _BARS:
        return _all_closed(following.shows, before)  # so this bar opens another factor
    return following.shows in (*_MULTIPLYING, *_POSTFIX, *rows.OPENING) or _is_factor(following)


def _is_factor(node: Node) -> bool:
    if node.kind == "sign":
        return node.shows.isalnum() or node.shows in ("∑", "∏", "∫", "∂", "∇")
    if node.kind == "command":
        return not shown.relation(node)
    return node.kind in ("number", "tie", "environment")


def _all_closed(bar: str, row: Row) -> bool:
    return sum(node.shows == bar for node in row) % 2 == 0
