"""A card's value is the one that was read. Each result is twice that, which tells what it was."""

import random

import pytest
from support import block, from_finding, notebook_of, page, write

SETUP = """
import types
import numpy as np
n, xs, cfg, w = 1, [2, 3], types.SimpleNamespace(n=4), np.array([5.0, 6.0])
alias = cfg
def set_n(value):
    global n
    n = value
"""
PATHS = ["n", "xs[0]", "cfg.n", "w[0]", "len(xs)"]
CHANGES = [
    *("n = {}", "globals()['n'] = {}", "exec('n = {}')", "set_n({})", "for n in (0, {}): pass"),
    *("xs.insert(0, {})", "xs = [{}]", "alias.n = {}", "vars(cfg).update(n={})"),
    *("np.add(w, {}, w)", "w[:] = {}", "print(cfg, xs, {}, file=None)"),
]
# Each way to read a path, and whether the value must then be known.
READS = {
    "y{k} = 2 * {path}": True,
    "if True:\n    y{k} = 2 * {path}": True,
    "y{k} = [2 * {path} for _ in 'a'][0]": False,
    "def f{k}(): return 2 * {path}\n{change}\ny{k} = f{k}()": False,
}


def program(seed):
    """Code that sets y0, y1 and so on to twice some path, and whether each must be known."""
    draw = random.Random(seed)
    lines, known = [SETUP], []

    def change():
        return draw.choice(CHANGES).format(draw.randrange(7, 99))

    for k in range(8):
        read = draw.choice(list(READS))
        lines += [change(), read.format(k=k, path=draw.choice(PATHS), change=change()), change()]
        known.append(READS[read])
    return "\n".join(lines), known


def assert_read(verdict, known):
    for evaluation, must in zip(verdict.evaluations.values(), known, strict=True):
        read = [each.value.amount for each in evaluation.revealed_inputs[:1] if each.value]
        assert read == [evaluation.value.amount / 2] or not (must or read), evaluation.tie.code


def prose():
    names = ", ".join(f"'{path}': it" for path in PATHS)
    return f"---\nnames: {{{names}}}\n---\n\n" + " ".join(f"[?](=y{k})" for k in range(8))


@pytest.mark.parametrize("seed", range(40))
def test_in_a_block(check, seed):
    code, known = program(seed)
    assert_read(check(prose(), code), known)


@pytest.mark.parametrize("seed", range(3))
def test_in_a_module(check_file, tmp_path, seed):
    code, known = program(seed)
    write(tmp_path, {"model.py": code})
    assert_read(check_file(prose(), "from model import *"), known)


@pytest.mark.parametrize("magic", ["", "%%time\n"])
def test_in_a_notebook(check_file, magic):
    code, known = program(0)
    notebook = notebook_of(page(prose(), magic + code)).encode()
    assert_read(check_file(notebook, name="lab.ipynb"), known)


def test_a_function_that_reads_a_constant_gives_it(check):
    verdict = check("[6](=y)", "def f(): return 2 * rate\nrate = 3\ny = f()")
    assert [(name, each.amount) for name, each in verdict.evaluations[0].operands] == [("rate", 3)]


def test_code_means_what_it_meant(check):
    code = """
"A docstring."
from __future__ import annotations
import math
size: math.nothing = 2
match math.pi:
    case math.pi: found = f"{size=}"
del size
assert (__doc__, found, __annotations__["size"]) == ("A docstring.", "size=2", "math.nothing")
assert not [name for name in globals() if "pacgeo" in name]
"""
    assert check("Text.", code).findings == []


def test_a_traceback_points_at_the_authors_line_in_a_block_and_in_a_module(check_file, tmp_path):
    write(tmp_path, {"model.py": "a = 0\nb = 2 + 1 / a\n"})
    (finding,) = check_file(block("x = 1\ny = x + __import__('model').b")).findings
    assert from_finding(finding) == "__import__('model').b"
    assert (
        'File "model.py", line 2, in <module>\n    b = 2 + 1 / a\n            ~~^~~'
        in finding.detail
    )
    assert "pacgeo" not in finding.detail
