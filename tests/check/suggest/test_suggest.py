"""Whole pages, before and after `--suggest --fix`."""

import re

import pytest
from support import block, command, fixed, notebook_of, page, write

from pacgeo.notation import marks


def suggested(check, text, code=None):
    """The text with its suggestions written, which must bring no finding and change no digit."""
    before = check(text, code, suggest=True)
    after = check(new := fixed(before))
    assert {each.kind for each in after.findings} <= {"untied"}
    assert [marks.unmarked(each.text) for each in after.page.passages] == [
        each.text for each in before.page.passages
    ]
    return new.removesuffix(page("", code) if code else "\n").rstrip("\n")


FIT = "from types import SimpleNamespace\nfit = SimpleNamespace(slope=3 / 7, _hidden=0.987)"
PAIR = "from collections import namedtuple\nends = namedtuple('E', 'low high')(1 / 7, 5 / 7)"


@pytest.mark.parametrize(
    ("tied", "code"),
    [
        ("We need [336](=m) samples.", "m = 672.45 / 2"),
        ("It is [94.7%](=share).", "share = 18 / 19"),
        ("It is [94.7](=share)%.", "share = 1800 / 19"),
        ("Some [1.7 million](=n) came.", "n = 17 * 100_000"),
        (r"Take $b=[-0.25](=b)$, and $x-0.25$.", "b = -0.25"),
        ("The slope is [0.43](=fit.slope), not 0.987.", FIT),
        ("Up to [0.71](=ends.high).", PAIR),
        ("It scored [0.83](=scores['test']).", "scores = {'train': 0.99, 'test': 5 / 6}"),
        ("From [0.14](=ends[0]) on.", "import numpy as np\nends = np.array([1, 5]) / 7"),
        ("It ends at [0.0101](=losses[-1]).", "losses = [1 / n for n in range(1, 100)]"),
        (r"Let $\alpha=[0.3](=alpha)$ and $s=[0.3](=s)$.", "alpha, s = 0.3, 0.3"),
        ("Let α be [0.3](=alpha).", "alpha = 0.3"),
        ("Let `alpha` be [0.3](=α).", "α = 0.3"),
        (r"Then $\bar{x} \approx [0.7](=x_bar)$.", "x_bar = 2 / 3"),
        (r"So $c_{A,f}=[200](=caf)$, $\bar{c}_A=[8](=ca_bar)$.", "caf, ca_bar, ca = 200, 8, 8"),
        ("With [100](=n_samples) samples.", "n_samples, steps = 100, 100"),
        ("The posterior odds are [0.83](=post_odds).", "ratio = 5 / 6\npost_odds = ratio"),
        ("It is [0.125](=rate).", "rate = 0.125\nmodel = {'r': rate}"),
        ("学习率 lr 为 [0.1](=lr)。", "lr = 0.1"),
        (r"So $x\le [-3.25](=b)$ and $\frac{[-3.25](=b)}{y}$.", "a, b = 3.25, -3.25"),
        (r"So $x-[3.25](=a)$, and $y\approx[3.25](=a)$.", "a = 3.25"),
        ("It runs 2–[3.25](=a), or\n\n- [3.25](=a)", "a = 3.25"),
        ("Some [2.55k](=n) came.", "n, rate = 2550, 2.55"),
        ("Reject if p < [0.0125](=alpha).", "alpha = 0.0125"),
        ("It held, p = [.036](=p).", "p, rats = 36 / 1000, 36"),
        # These stay as they are.
        ("We saw 42 patients.", "seed = 42"),
        ("Some 0.25 million, 0.25k or 0.25bn came.", "rate = 0.25"),
        (r"So $x\to -3.25$, $y=- 3.25$, $e^{-3.25}$, $\text{or }-3.25$, –3.25.", "a = 3.25"),
        (r"So $\sqrt25$, $x^25$, $\binom25$ and $\frac{x}25$.", "n = 25"),
        (r"So p < 0.001, $0.001>p$ and the p-value ≤ 0.001.", "p = 0.001"),
        ("There are 3 ways.", "seed = 3"),
        ("It is 0.3.", "alpha = 0.3"),
        ("A coin has a chance of 0.5.", "a = 0.5"),
        ("It is 0.25.", "p, q = 0.25, 1 / 4"),
        ("A perfect precision of 1.", "precision = 11 / 16"),
        (r"Let $\beta=0.25$.", "alpha, beta = 0.25, 0.9"),
        ("It is 0.12.", "rate = 0.123"),
        ("It is 47.", "xs = list(range(100))"),
        ("It is 3.14.", "from math import *"),
    ],
)
def test_what_is_written(check, tied, code):
    bare = re.sub(r"\[([^\[\]]+)\]\(=[^()]*\)", r"\1", tied)
    assert suggested(check, bare, code) == tied


def test_a_reused_name_gets_its_mark(check):
    text = "{}\nA rate of {}, then a rate of {}, and {} in all.\n\n{}"
    above, below = block("rate, n = 0.3, 255"), block("rate = 0.44").strip()
    assert suggested(check, text.format(above, 0.3, 0.44, 255, below)) == text.format(
        above, "[0.3](=^rate)", "[0.44](=>rate)", "[255](=n)", below
    )


def test_the_ties_of_a_sentence_go_to_one_block_if_one_bears_them_all_out(check):
    code = "a, b = 1 / 7, {} / 7"
    text = f"{block(code.format(2))}\nThey are 0.143 and 0.429.\n\n{block(code.format(3))}"
    assert "[0.143](=>a) and [0.429](=>b)" in suggested(check, text, "a = b = 0")


def test_an_object_that_changes_gets_a_mark(check):
    text = f"{block('xs = [1 / 7]')}\nIt is 0.143."
    assert suggested(check, text, "xs[0] = 5").endswith("[0.143](=^xs[0]).")


@pytest.mark.parametrize(
    ("text", "code", "says"),
    [
        ("It is 0.25.", "p, q = 0.25, 1 / 4", "[0.25](=p) or [0.25](=q)?"),
        ("There are 3 ways.", "seed = 3", "[3](=seed)?"),
        (
            r"Let $\alpha=0.35$.",
            "alpha, other = 0.33, 0.35",
            "`alpha` is 0.33, so this is probably",
        ),
        ("The accuracy was fine (i.e. 77%).", "accuracy = 0.7781 * 1", "probably an erratum"),
    ],
)
def test_what_is_only_said(check, text, code, says):
    (finding,) = check(text, code, suggest=True).findings
    assert (says in finding.message, finding.fix) == (True, None)


def test_nothing_is_written_unasked(check):
    (finding,) = check("We need 336 samples.", "m = 672.45 / 2").findings
    assert finding.fix is None


TOUCHY = """
calls = []
def note(*_): calls.append(1); return 0.123

class Lazy:
    slow = property(note)
    __getattr__ = __getitem__ = __len__ = __iter__ = __float__ = __bool__ = __eq__ = note
class Proxy:
    __getattribute__ = note
class Table(dict):
    __getitem__ = items = note
class Row(tuple):
    __getitem__ = __iter__ = __len__ = note
class Odd:
    __dict__ = __class__ = property(note)

things = [lazy := Lazy(), proxy := Proxy(), Table(a=0.123), Row([0.123]), odd := Odd()]
table, row, stream = things[2], things[3], (note() for _ in "a")
"""


def test_none_of_the_pages_code_is_called(check):
    text = f"{block(TOUCHY)}\nIt is 0.123, after [0](=len(calls)) calls."
    (finding,) = check(text, "pass", suggest=True).findings
    assert (finding.text, finding.fix) == ("0.123", None)


MYST = r"""(growth)=
# Growth

```{math}
:label: law

k' = s k
```

By {eq}`law`, with {math}`k > 0`.

```{note}
The rate is 0.25.

It is fixed.
```
"""
OURS = r"""
# Growth {#growth}

$$
\label{law}

k' = s k
$$

By \eqref{law}, with $k > 0$.

!!! note
    The rate is [0.25](=rate).

    It is fixed.

"""


@pytest.mark.parametrize(("name", "saved"), [("a.md", str), ("a.ipynb", notebook_of)])
def test_one_command_takes_in_a_lecture(tmp_path, name, saved):
    write(tmp_path, {name: saved(page(MYST, "rate = 0.25"))})
    before = (tmp_path / name).read_text()
    assert command("pacgeo check --fix", tmp_path).returncode == 1
    assert "+" in command("pacgeo check --suggest --diff", tmp_path).stdout
    assert (tmp_path / name).read_text() == before
    result = command("pacgeo check --suggest --fix", tmp_path)
    assert result.returncode == 0, result.stdout
    assert lines_of((tmp_path / name).read_text()) == lines_of(saved(page(OURS, "rate = 0.25")))


@pytest.mark.parametrize(
    ("text", "is_rewritten"),
    [
        ("- Item\n\n  ```{note}\n  So.\n  ```", True),
        ("```{note}\nSo.\n```\n\n    code", False),
        ("- Item\n\n    ```{note}\n    So.\n    ```\n\n    More.", True),
        ("> ```{note}\n> So.\n> ```", True),
    ],
)
def test_an_aside_is_rewritten_only_where_it_would_stay_the_same(check, text, is_rewritten):
    (finding,) = check(text, suggest=True).findings
    assert bool(finding.fix) == is_rewritten


def lines_of(text):
    """Those that are not blank, without a notebook's quotes."""
    lines = (re.sub(r'^ *"|(\\n)?",?$', "", each) for each in text.split("\n"))
    return list(filter(None, lines))
