import pytest

CODE = """
import math
x, y, ok, rows = 0.5, 2.0, True, [1]
def draw(): return 1
"""


@pytest.mark.parametrize(
    "condition",
    [
        *("x==x", "x <= x", "(x+y)>=(x + y)", "x is x", "rows[0]==rows[0]", "not x!=x"),
        *("math.isclose(x,x)", "bool(x==x)", "x<y or True", "x==x and y==y", "x>y or 1<2"),
    ],
)
def test_a_guard_that_cannot_fail_is_broken(check, condition):
    (finding,) = check(f"[so](={condition})", CODE).findings
    assert (finding.kind, finding.rule) == ("broken", "guard")
    assert "cannot fail" in finding.message


@pytest.mark.parametrize(
    "condition",
    [
        *("ok", "x<y", "x==x and x<y", "0<x<=x", "x<x+y", "abs(x)>0", "len(rows)>=1", "1 in rows"),
        *("draw()==draw()", "x<y or x>y", "x-x<y", "not x>y", "x*2>x", "math.isclose(x,y/4)"),
    ],
)
def test_a_guard_that_could_fail_holds(kinds, condition):
    assert kinds(f"[so](={condition})", CODE) == []
