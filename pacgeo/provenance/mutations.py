"""Whether some code may change a list, a dict or an array that existed before it ran."""

import ast

from pacgeo.provenance.statements import DEFINITION

# The methods and functions of Python, numpy and pandas that work in place.
_IN_PLACE = {
    *("add", "append", "clear", "discard", "extend", "insert", "pop", "popitem", "remove"),
    *("reverse", "setdefault", "sort", "update", "shuffle", "insort", "insort_left"),
    *("insort_right", "heapify", "heappop", "heappush", "heappushpop", "heapreplace"),
    *("difference_update", "intersection_update", "symmetric_difference_update"),
    *("at", "copyto", "fill", "fill_diagonal", "partition", "place", "put", "put_along_axis"),
    *("putmask", "resize", "setattr", "delattr", "setitem", "delitem", "__setitem__"),
}
_IN_PLACE_OPTIONS = ("out", "inplace", "overwrite", "copy")  # how their keywords begin
# These return a new object. `np.asarray(x)` and `x.reshape(…)` may give x's own memory.
_MAKERS = {
    *("array", "copy", "deepcopy", "dict", "list", "set", "sorted"),
    *("empty", "full", "ones", "zeros", "empty_like", "full_like", "ones_like", "zeros_like"),
}
_NEW = ast.Constant | ast.BinOp | ast.UnaryOp | ast.List | ast.Dict | ast.ListComp | ast.DictComp


def may_mutate(code: ast.AST) -> bool:
    """Whether it has the like of `a[0] = 1`, `a += b`, `a.sort()` or `f(out=a)`.

    What a function does to an object that it has just made does not count.
    """
    own = _made_within(code) if isinstance(code, DEFINITION) else set()

    def is_own(node: ast.AST) -> bool:
        return isinstance(node, ast.Name) and node.id in own

    for node in ast.walk(code):
        match node:
            case ast.Attribute(owner) | ast.Subscript(owner) if not isinstance(node.ctx, ast.Load):
                mutates = not is_own(owner)
            case ast.AugAssign(ast.Name() as target):
                mutates = not is_own(target)
            case ast.Attribute(owner, name):
                mutates = name in _IN_PLACE and not is_own(owner)
            case ast.Call(ast.Name(name)):
                mutates = name in _IN_PLACE
            case ast.keyword(str(name)):
                mutates = name.startswith(_IN_PLACE_OPTIONS)
            case _:
                mutates = False
        if mutates:
            return True
    return False


def _made_within(function: ast.AST) -> set[str]:
    """The local names that only ever hold an object which the function made itself."""
    harmless: set[ast.AST] = set()  # targets of `a = <new>` and of `a += …`
    made, foreign = set(), set()
    for node in ast.walk(function):  # which comes to an assignment before its targets
        match node:
            case ast.Assign([ast.Name(name) as target], value) if _is_new(value):
                made.add(name)
                harmless.add(target)
            case ast.AugAssign(target):
                harmless.add(target)
            case ast.Name(name, ast.Store()) if node not in harmless:
                foreign.add(name)
            case ast.arg(name):
                foreign.add(name)
            case ast.Global(names):
                foreign.update(names)
    return made - foreign


def _is_new(value: ast.expr) -> bool:
    match value:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name in _MAKERS
    return isinstance(value, _NEW)
