import pytest
from support import block

FACT = "from pacgeo.facts import Fact\nx = Fact(1.4e12, '某文')"


@pytest.mark.parametrize(
    ("code", "text", "holds"),
    [
        ("from fractions import Fraction\nx = Fraction(2, 3)", "2/3", True),
        ("from decimal import Decimal\nx = Decimal('0.045')", "0.05", True),
        ("import numpy as np\nx = np.float32(0.045)", "0.05", True),
        ("import numpy as np\nx = np.int64(7)", "7", True),
        ("import numpy as np\nx = np.array(1) < 2", "成立", True),
        ("x = -9 / 200", "-0.05", True),
        ("x = 1 - 1 / 3", "2/3", True),
        ("x = 6667 / 10000", "2/3", False),
        ("x = 10**6 + 1", "10⁶", False),
        ("x = 2**100000", "2^{100000}", True),
        ("x: float = -0.054", "-0.05", False),
        ("(x, y), z = (0.054, 1), 2 / 3", "0.05", False),
        ("if False: x = 0\nelse: x = 1 / 3", "0.33", True),
        (FACT, "1T", False),
        (FACT, "1.4万亿", True),
    ],
)
def test_matching(kinds, code, text, holds):
    assert kinds(f"[{text}](=x)", code) == ([] if holds else ["stale"])


@pytest.mark.parametrize(
    "tie",
    [
        "[1](=x/0)",
        "[1](=x*1e999)",
        "[1](=[x,x])",
        "[1](=x*1j)",
        "[1](=x+)",
        "[是](=True)",
        "[1](=exit())",
    ],
)
def test_broken_ties(kinds, tie):
    assert kinds(tie, "x = 1") == ["broken"]


@pytest.mark.parametrize(
    ("code", "twice"),
    [
        ("for x in [1]: pass", True),
        ("for _ in [1]: x = 1", True),
        ("x = 0\nx += 1", True),
        ("x = 0\nif True: x = 1", True),
        ("x = 1\ndef f():\n    global x\n    x = 1", True),
        ("from math import e as x\nx = 1", True),
        ("if True: x = 1\nelse: x = 2", False),
        ("x = 1\ndef f():\n    for x in [1]: pass", False),
        ("x = 1\ny = [x for x in [1]]", False),
        ("x: int\nx = 1", False),
    ],
)
def test_a_name_bound_twice_is_one_finding(kinds, code, twice):
    assert kinds("[1](=x) [2](=x+1)", code) == ["broken"] * twice


def test_repeating_an_import_is_not_rebinding(kinds):
    assert kinds(f"{block('import math')}\n[3.14](=math.pi)", "import math") == []


@pytest.mark.parametrize(
    ("name", "meant"),
    [("acuracy", "accuracy"), ("M0", "m0"), ("m1", None), ("loss_b", None), ("rate", None)],
)
def test_suggests_a_name_only_for_a_slip(check, name, meant):
    (finding,) = check(f"[1](={name})", "accuracy = m0 = loss_a = ratio = 1").findings
    assert finding.message.endswith(f"did you mean `{meant}`?" if meant else "block")
