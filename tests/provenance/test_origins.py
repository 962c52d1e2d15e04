import pytest
from support import block, write

from pacgeo.provenance.scopes import Scope

FACT = "from pacgeo.facts import Fact\nx = Fact(1.4e12, '某文')"
MODULES = {
    "shelf/canon.py": f"{FACT}\nRATE = 0.054\nunused = 1\n",
    "shelf/worked.py": "from .canon import *\n\nsize = 10**6\nwrong = size * RATE + 0 * x\n",
}


def test_each_origin(check):
    ties = "[1.4T](=x) [2](=k) [700B](=y) [是](=y>k) [9](=)"
    numbers = check(ties, f"{FACT}\nk = 2\nunused = 1\ny = x / k").evaluations.values()
    cited, given, computed, guard, _ = numbers
    origins = [number.value.origin for number in numbers]
    assert origins == ["cited", "input", "computed", "guard", "exempt"]
    assert cited.sources == computed.sources == ("某文",)
    assert given.steps == ("k = 2",)
    assert computed.steps == ("x = Fact(1.4e12, '某文')", "k = 2", "y = x / k")
    assert [(name, number.amount) for name, number in guard.operands] == [("y", 7e11), ("k", 2)]


@pytest.mark.parametrize(
    ("code", "prefix"),
    [
        ("from shelf.worked import RATE, wrong", ""),
        ("from shelf.worked import *\nfrom math import *", ""),
        ("from shelf import worked as w", "w."),
        ("import shelf.worked", "shelf.worked."),
    ],
)
def test_imports_are_followed(check_file, tmp_path, code, prefix):
    write(tmp_path, MODULES)
    verdict = check_file(f"[0.05](={prefix}RATE) [54,000](={prefix}wrong) 1,000,000", code)
    rate, wrong = verdict.evaluations.values()
    assert [finding.kind for finding in verdict.findings] == ["stale", "untied"]
    assert (rate.value.origin, rate.steps) == ("input", ("# shelf/canon.py", "RATE = 0.054"))
    assert wrong.steps == (
        *("# shelf/canon.py", "x = Fact(1.4e12, '某文')", "RATE = 0.054"),
        *("# shelf/worked.py", "size = 10**6", "wrong = size * RATE + 0 * x"),
    )
    assert wrong.sources == ("某文",)
    assert [name for name, _ in wrong.operands] == ["size", "RATE", "x"]


def test_a_page_may_shadow_a_star_and_is_offered_its_names(check_file, tmp_path):
    write(tmp_path, MODULES)
    verdict = check_file("[0.3](=RATE) 54,000", "from shelf.worked import *\nRATE = 1 / 3")
    assert verdict.evaluations[0].steps == ("RATE = 1 / 3",)
    assert ["[54,000](=wrong)" in finding.message for finding in verdict.findings] == [True]


def test_modules_that_import_each_other(check_file, tmp_path):
    write(tmp_path, {"a.py": "from b import *\n", "b.py": "globals()['n'] = 3\nfrom a import *\n"})
    assert check_file("[3](=n)", "from a import *").findings == []


@pytest.mark.parametrize(
    ("text", "code", "constant"), [("1M", "n = 2**20", True), ("3", "n = len('abc')", False)]
)
def test_arithmetic_on_literals_is_a_constant_that_may_be_rounded(check, text, code, constant):
    verdict = check(f"[{text}](=n)", code)
    (each,) = verdict.evaluations.values()
    assert (verdict.findings, each.value.origin, each.constant) == ([], "computed", constant)


def test_operands_are_the_nearest_numbers(check):
    code = (
        "far = 2\nnear = far + 1\nrow = [near, 1]\nk = 2\nf = lambda far: far * k\ny = f(sum(row))"
    )
    assert [name for name, _ in check("[8](=y)", code).evaluations[0].operands] == ["k", "near"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_chain_of_names_is_traced_in_linear_work(check, monkeypatch, order):
    looks, resolve = [], Scope.resolve
    monkeypatch.setattr(Scope, "resolve", lambda *each: looks.append(1) or resolve(*each))

    def work(length):
        code = "from pacgeo import Fact\nv0 = Fact(0, 'the origin')\n"
        code += "".join(f"v{n + 1} = v{n} + 1\n" for n in range(length))
        looks.clear()
        verdict = check("\n\n".join(f"[{n}](=v{n})" for n in range(length)[::order]), code)
        assert {each.sources for each in verdict.evaluations.values()} == {("the origin",)}
        return len(looks)

    assert work(200) < 2.2 * work(100)


def test_marked_ties_along_a_reused_name_are_traced_in_linear_work(check, monkeypatch):
    looks, resolve = [], Scope.resolve
    monkeypatch.setattr(Scope, "resolve", lambda *each: looks.append(1) or resolve(*each))

    def work(length):
        looks.clear()
        steps = (f"{block('x = x + 1')}\n[{n + 1}](=^x)\n" for n in range(length))
        assert check("\n".join([block("x = 0"), *steps])).findings == []
        return len(looks)

    assert work(100) < 2.2 * work(50)


def test_facts_pass_through_functions_that_call_each_other(check):
    code = (
        "from pacgeo import Fact\ndef even(n): return near if n == 0 else odd(n - 1)\n"
        "def odd(n): return far if n == 0 else even(n - 1)\n"
        "near, other = Fact(2, 'near'), 0\nfar = Fact(3, 'far')"
    )
    verdict = check("[2](=even(0)+0) [3](=odd(0)+0)", code)
    assert [each.sources for each in verdict.evaluations.values()] == [
        ("near", "far"),
        ("far", "near"),
    ]
