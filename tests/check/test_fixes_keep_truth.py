"""On seeded pages whose sentences are true in their context, a fix changes nothing."""

import random

import pytest
from support import block

from pacgeo.check import fix

SCALES = {"Accuracy (%)": 0.01, "Weights (M)": 1e6, "收入（万元）": 1e4, "Time (ms)": 1e-3}
SCALES |= {"Cost, in thousands": 1e3, "Count (×10⁴)": 1e4, "Size (GB)": 2**30, "Hours": 3600}
CHANGES = ["{}.pop()", "{}.append(0)", "{}.clear()", "del {}[0]", "list.insert({}, 0, 0)"]


def scaled(draw, name):
    heading, scale = draw.choice(list(SCALES.items()))
    printed = f"{draw.uniform(1, 99):.1f}"
    tie = f"[{printed}](={name})"
    text = draw.choice(
        [
            f"| {heading} |\n|-|\n| {tie} |",
            f"| a | b |\n|-|-|\n| {heading} | {tie} |",
            f"{heading}: {tie}.",
        ]
    )
    return f"{text}\n\n{block(f'{name} = {printed} * {scale}')}"


def changed_later(draw, name):
    count = draw.randint(2, 9)
    parts = [block(f"{name} = [0] * {count}"), f"There are [{count}](=len({name})) rows."]
    return "\n\n".join([*draw.sample(parts, 2), block(draw.choice(CHANGES).format(name))])


def bounded(draw, name):
    return f"It held, p < [.05](={name}).\n\n{block(f'{name} = {draw.randint(1, 49)} / 1000')}"


@pytest.mark.parametrize("seed", range(20))
def test_no_fix_is_written(check, seed):
    draw = random.Random(seed)
    kinds = draw.choices([scaled, changed_later, bounded], k=6)
    text = "\n\n".join(kind(draw, f"x{count}") for count, kind in enumerate(kinds))
    verdict = check(text, allow_untied=True)
    assert fix.changes(verdict.findings) == []
    assert [each.kind for each in verdict.findings] == ["stale"] * (6 - kinds.count(bounded))


def test_a_worker_runs_the_page_again_and_names_the_mark(check_file):
    text = f"{block('rows = [1, 2]')}\nOf [2](=len(rows)) rows, [9](=rows[0]) leads."
    kept, drifted = check_file(text, "rows.append(3)").findings
    assert ("(=^len(rows))" in kept.message, kept.fix) == (True, None)
    assert drifted.fix.replacement == "1"
