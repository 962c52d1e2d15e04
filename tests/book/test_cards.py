from dataclasses import replace

import pytest
from bs4 import BeautifulSoup
from support import block

from pacgeo.book import cards, readings, tie_elements
from pacgeo.book.words import ENGLISH
from pacgeo.notation import marks


@pytest.mark.parametrize(
    ("text", "value", "reading"),
    [
        ("336", "672.4497 / 2", "≈ 336.22"),
        ("0.0790", "0.079012345 + 0", "≈ 0.079012"),
        ("14,004", "14003.5123 + 0", "≈ 14,003.51"),
        ("1.2M", "1234567.89 + 0", "≈ 1,234,568"),
        ("20", "1 / 0.05", "20"),
        ("3.1%", "0.0310649 + 0", "≈ 3.106%"),
        ("百分之五", "0.05", "5%"),
        ("0.123456789", "0.123456789", "0.123456789"),
        ("-1.9e-16", "-1.92875e-16 + 0", "≈ −1.929×10⁻¹⁶"),
        ("5.25e22", "5.25e22", "5.25×10²²"),
        ("10^400", "10**400", "10⁴⁰⁰"),
        ("0", "0", "0"),
        ("yes", "1 < 2", "1 < 2"),
    ],
)
def test_a_value_is_read_at_a_sensible_precision(check, text, value, reading):
    assert readings.of_tie(check(f"[{text}](=x)", f"x = {value}").evaluations[0]) == reading


def test_a_formulas_ranges_are_read_as_powers_of_ten(check):
    code = "from pacgeo import ForAll\nx = ForAll({'n': (1e-6, 2.5e13)})"
    assert "(10⁻⁶, 2.5×10¹³)" in readings.of_tie(check("$[n<2n](=x)$", code).evaluations[0])


def elements(verdict, reveal=True):
    own = cards.of_page(verdict.evaluations, {}, ENGLISH, reveal=reveal)
    html = "".join(f"{marks.mark(index)}x{marks.CLOSE}" for index in own)
    return BeautifulSoup(tie_elements.publish(html, own), "html.parser").select("span")


def published(verdict):
    return elements(verdict)[0]


def test_arithmetic_on_literals_is_an_input_to_a_reader(check):
    assert published(check("[一百万](=n)", "n = 10**6"))["data-origin"] == "input"


def test_a_kept_experiment_is_named(check):
    verdict = check("[1](=n)", "n = 1")
    verdict.evaluations[0] = replace(verdict.evaluations[0], kept=("train", "test"))
    assert published(verdict)["data-kept"] == "train, test"
    assert elements(verdict, reveal=False)[0]["data-kept"] == ""


def test_operands_are_rounded_and_few_and_code_stays_text(check):
    code = 'a = 1 / 3\nb = c = d = e = f = g = 1\nx = 3 * a * b * c * d * e * f * g  # <"&>'
    tie = published(check("[1](=x)", code))
    assert tie["data-operands"].split("\n") == ["a ≈ 0.3333", *(f"{n} = 1" for n in "bcdef"), "…"]
    assert tie["data-steps"] == code


def cards_of(check, text, code, front="", reveal=True):
    verdict = check(f"---\nnames: {{{front}}}\n---\n\n{text}", code)
    assert verdict.findings == []
    return elements(verdict, reveal)


def inputs(card):
    return card.get("data-grounds", "").splitlines()


def test_grounds_are_the_nearest_values_that_the_page_has_a_word_for(check):
    text = (
        r"With $\varepsilon=[5\%](=eps)$, k = [3](=k), $\pi\approx[3.14](=math.pi)$ and "
        r"$2x=[1](=half)+[1](=half)$, it is [189](=total), from [60](=per)."
    )
    code = (
        "import math\neps, k, half, slack, far = 0.05, 3, 1, 0.5, 7\ndata = [far]\nper = k / eps\n"
        "def f(k): return math.pi * per * k\ntotal = f(half) + slack * len(data)"
    )
    *_, total, per = cards_of(check, text, code, "data: the <b> readings, far: never reached")
    assert (inputs(total), inputs(per)) == (
        ["the <b> readings", "k = 3", "ε = 5%"],
        ["k = 3", "ε = 5%"],
    )
    assert "slack = 0.5" in total["data-operands"]
    assert "pi" not in total["data-operands"]


def test_by_default_a_card_rests_on_ties_as_printed_and_on_labels_alone(check):
    text = "[Under 5](=cases) of [1.2M](=people) at [5%](=rate) is [2.5M](=total)."
    code = "cases, people, rate, wage, fee = 2, 1234567 * 1, 0.05, 19, 3\n"
    code += "each = cases * people\ntotal = each - rate * wage * fee * 1000"
    *_, total = cards_of(check, text, code, "rate: the rate, wage: the wage", reveal=False)
    assert inputs(total) == ["the rate: 5%", "the wage", "Under 5", "1.2M"]
    assert (total["data-tie"], total["data-reading"]) == ("", "2.5M")
    assert not {"data-value", "data-operands", "data-steps"} & total.attrs.keys()


def test_a_tie_to_a_later_value_of_a_name_is_no_ground(check):
    y, _ = cards_of(check, "[10](=>y) and [7](=>x)", "x = 5\ny = 2 * x\nx = 7", reveal=False)
    assert inputs(y) == []


def test_by_default_a_fold_has_only_the_statements_that_the_page_shows(check):
    shown = block("b = a + 1\nc = b + 1  # markdown-exec: hide\nd = b + c", 'source="above"')
    verdict = check(f"[5](=d)\n\n{block('a = 1')}\n{shown}")
    assert elements(verdict, reveal=False)[0]["data-steps"] == "b = a + 1\nd = b + c"
    assert published(verdict)["data-steps"] == "a = 1\nb = a + 1\nd = b + c"
    assert published(verdict)["data-operands"] == "b = 2"


def test_a_label_names_its_own_card_and_a_part_or_a_call(check):
    code = "xs = [1 / 3, 2]\ny = xs[0] * len(xs)"
    front = "y: yield, 'xs[0]': first, len(xs): count"
    y, _ = cards_of(check, "[0.67](=y) [2](=len(xs))", code, front)
    assert (y["data-label"], inputs(y)) == ("yield", ["first ≈ 0.3333", "count = 2"])


def test_labels_follow_imports(check_file, tmp_path):
    (tmp_path / "model.py").write_text("rate, n = 0.25, 8\ntotal = rate * n")
    text = "---\nnames: {r: the rate, n: samples, typo: none}\n---\n\n[2](=total)"
    verdict = check_file(text, "from model import total, rate as r")
    assert [each.label for each in verdict.evaluations[0].revealed_inputs] == [
        "the rate",
        "samples",
    ]
    assert [each.text for each in verdict.findings] == ["typo"]


@pytest.mark.parametrize(
    ("guard", "reading"),
    [
        ("x>1", "4.978 > 1"),
        ("wide", "4.978 > 1"),
        ("1<x<=10 and x!=5", "1 < 4.978 ≤ 10\n4.978 ≠ 5"),
        ("x<500/100 and x/100<1", ""),
        ("x<x*1.00001 or x>9", ""),
        ("x<4.97812", "4.9781 < 4.97812"),
        ("math.isclose(x,4.9781)", "4.978 ≈ 4.978"),
        ("next(counter)==0", ""),
    ],
)
def test_a_guard_shows_its_comparison(check, guard, reading):
    code = "import math\nx = 49781 / 10**4\nwide = x > 1\ncounter = iter(range(3))"
    (card,) = cards_of(check, f"[so](={guard})", code)
    assert card.get("data-reading", "") == reading


def test_a_labelled_page_compares_only_what_it_labels_and_in_its_own_terms(check):
    front = "rate: the rate, goal: the goal"
    code = "level, other = 0.95, 0.5\nrate, goal = 1 / 30, 1 - level"
    text = "[3.3%](=rate) is [a](=rate<goal), [b](=rate<other), [c](=rate<2*goal), [5%](=goal)"
    cards = cards_of(check, text, code, front)
    assert [each.get("data-reading") for each in cards[1:]] == ["3.333% < 5%", None, None, "5%"]


CONFIG = """import dataclasses, math
import numpy as np
class Config:
    n = 5
    def shrink(self): self.n = 1
def shrink(it): it.n = 1
@dataclasses.dataclass(frozen=True)
class Frozen:
    n: int
    rest: list
@dataclasses.dataclass(frozen=True)
class Stack:
    rest: list
    def drop(self): self.rest.pop(0)
cfg = Config()
d = {'n': 5}
xs = [5, 1]
array = np.array([5, 1])
"""


def shown_of(check, before, read, after):
    """All that the cards of a guard and of a number say of `read`, which is 5 when they read it."""
    code = f"{CONFIG}{before}\nok = {read} > 3\ny = 2 * {read}\n{after}"
    guard, y = cards_of(check, "[so](=ok) [10](=y)", code, f'"{read}": size')
    return guard.get("data-reading", ""), inputs(y), y.get("data-operands", "")


@pytest.mark.parametrize(
    ("before", "read", "after"),
    [
        ("", "cfg.n", "cfg.n = 1"),
        ("", "cfg.n", "cfg.n -= 4"),
        ("", "cfg.n", "cfg.shrink()"),
        ("", "cfg.n", "shrink(cfg)"),
        ("", "cfg.n", "setattr(cfg, 'n', 1)"),
        ("", "cfg.n", "Config.n = 1"),
        ("", "cfg.n", "for each in [cfg]: each.n = 1"),
        ("", "Config.n", "Config.n = 1"),
        ("", "d['n']", "d['n'] = 1"),
        ("", "d['n']", "d |= {'n': 1}"),
        ("", "d['n']", "d.update(n=1)"),
        ("", "xs[0]", "del xs[0]"),
        ("", "xs[0]", "xs.sort()"),
        ("import heapq", "xs[0]", "heapq.heapify(xs)"),
        ("", "array[0]", "np.negative(array, out=array)"),
        ("def halve(v): v //= 2", "array[0]", "halve(array)"),
        ("def zero(v):\n    flat = v.ravel()\n    flat[0] = 0", "array[0]", "zero(array)"),
        ("box = [cfg]", "cfg.n", "[each.shrink() for each in box]"),
        ("alias = cfg", "cfg.n", "alias.n = 1"),
        ("alias = cfg", "alias.n", "cfg.n = 1"),
        ("alias = cfg", "cfg.n", "alias.n = 1\nalias = 0"),
        ("alias = cfg", "cfg.n", "alias.n = 1\ndel alias"),
        ("a = b = [5]", "a[0]", "b[0] = 1"),
        ("box = []\nbox.append(cfg)", "cfg.n", "box[0].n = 1"),
        ("view = array[:1]", "array[0]", "view *= 0"),
        ("later = cfg.shrink", "cfg.n", "later()"),
        ("later = lambda: shrink(cfg)", "cfg.n", "later()"),
        ("def outer(): inner()\ndef inner(): cfg.n = 1", "cfg.n", "outer()"),
        ("steps = (shrink(cfg) for _ in 'a')", "cfg.n", "list(steps)"),
        ("held = Frozen(0, xs)", "held.rest[0]", "xs.reverse()"),
        ("stack = Stack(xs)", "stack.rest[0]", "stack.drop()"),
        ("", "xs[0]", "xs.pop(0), [xs for xs in ()]"),
        ("class A:\n    def f(_, xs): pass\n    def g(_): xs.sort()", "xs[0]", "A().g()"),
        ("n = np.array(5)", "n", "n[...] = 1"),
        ("n = 5\ndef reset():\n    global n\n    n = 1", "n", "reset()"),
        ("def f(): pass\nf.n = 5", "f.n", "f.n = 1"),
    ],
)
def test_a_card_shows_the_value_that_was_read_though_it_changed_later(check, before, read, after):
    assert shown_of(check, before, read, after)[:2] == ("5 > 3", ["size = 5"])


@pytest.mark.parametrize(
    ("code", "reading"),
    [
        ("n = 1\nif True:\n    n = 5\n    ok = n > 3", "5 > 3"),
        ("import types\nc = types.SimpleNamespace(n=5)\nok, c.n = c.n > 3, 1", "5 > 3"),
        ("it = iter([5, 1])\nn = next(it)\nok = n > -3", "5 > −3"),
        ("for n in (5, 1):\n    if n == 5: ok = n > 3", ""),
    ],
)
def test_a_guard_shows_what_its_statement_compared(check, code, reading):
    (card,) = cards_of(check, "[so](=>ok)", code)
    assert card.get("data-reading", "") == reading


def test_a_tie_that_changes_a_value_changes_no_card(check):
    code = "xs = [5, 1]\ny = 2 * xs[-1]"
    _, y = cards_of(check, "[1](=xs.pop()) [2](=y)", code, "'xs[-1]': last")
    assert inputs(y) == ["last = 1"]


def test_a_page_that_changes_a_module_changes_no_card(check_file, tmp_path):
    module = "import types\nn, cfg = 5, types.SimpleNamespace(n=5)\nok = n > 3 and cfg.n > 3\n"
    (tmp_path / "model.py").write_text(module)
    guard = check_file("[so](=model.ok)", "import model\nmodel.n = model.cfg.n = 1").evaluations[0]
    assert readings.of_tie(guard) == "5 > 3\n5 > 3"


@pytest.mark.parametrize(
    ("tie", "origin"),
    [
        ("[3](=xs[1])", "input"),
        ("[10^12](=xs[-1])", "input"),
        ("[4](=table['a'][0])", "input"),
        ("[9](=xs[0])", "computed"),
        ("[3](=table['a'][1])", "computed"),
    ],
)
def test_a_member_of_a_literal_list_was_chosen(check, tie, origin):
    code = "xs = [1, 3, 10**12]\nxs[0] = 9\ntable = {'a': (4, len(xs))}"
    assert cards_of(check, tie, code)[0]["data-origin"] == origin


@pytest.mark.parametrize(
    ("tex", "says", "is_one_side"),
    [
        ("y=[2x](=f)", "what the book’s code gives", False),
        (r"R\le[2x](=f)", "what the book’s code gives", True),
        (r"[x\le m](=g)", "The code supplied m", False),
    ],
)
def test_a_formulas_card_says_what_was_compared(check, tex, says, is_one_side):
    code = (
        "from pacgeo import ForAll, Formula\ndouble = lambda x: 2 * x\n"
        "f, g = Formula(double, {'x': (0, 1e6)}), ForAll({'x': (0, 1e6)}, where={'m': double})"
    )
    (card,) = cards_of(check, f"${tex}$", code)
    assert (says in card["data-story"], "not tested" in card["data-story"]) == (True, is_one_side)
    assert inputs(card) == ["x between 0 and 10⁶"]
