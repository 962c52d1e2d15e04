import gzip
import os

import pytest
from support import block, write

from pacgeo.run.outcome import MAX_OUTPUT


def test_a_traceback_shows_markdown_lines(check):
    first = block("def f():\n    return 1 / 0")
    second = '!!! note\n\n    ```python exec="on"\n    x = f()\n    ```'
    (finding,) = check(f"[1](=x)\n\n{first}\n{second}").findings
    assert (finding.line, finding.column) == (5, 12)
    assert 'File "page.md", line 11' in finding.detail
    assert 'File "page.md", line 5' in finding.detail
    assert "return 1 / 0" in finding.detail
    assert "pacgeo" not in finding.detail


def test_a_syntax_error_is_at_its_line(check):
    (finding,) = check("字", "a = 1\nb = = 2").findings
    assert (finding.line, finding.column) == (5, 5)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import os\nos._exit(0)", "exited"),
        ("import os\nos.kill(os.getpid(), 9)", "crashed"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("class Odd(Exception): __str__ = None\nraise Odd", "Odd"),
        ("input()", "EOFError"),
        ("assert False", "AssertionError"),
        ("while True: print('x' * 100_000)", f"{MAX_OUTPUT:,}"),
    ],
)
def test_a_failed_block_does_not_hide_other_findings(check_file, code, cause):
    untied, broken = check_file("7 个 [1](=x)", code).findings
    assert (untied.kind, broken.kind) == ("untied", "broken")
    assert cause in broken.message


def test_the_time_limit_ends_the_block(check_file, tmp_path):
    code = "import os, pathlib\npathlib.Path('pid').write_text(str(os.getpid()))\nwhile True: pass"
    (finding,) = check_file("字", code, timeout=2).findings
    assert (finding.line, "time limit of 2 s" in finding.message) == (3, True)
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)


def test_nothing_crosses_pages(checker, tmp_path):
    pages = {
        "a.md": block("import math\nmath.pi = x = 3", 'session="s"'),
        **{
            f"b{n}.md": "[3.14](=math.pi) [3](=x)\n\n" + block("import math", 'session="s"')
            for n in "abc"
        },
    }
    write(tmp_path, pages)
    verdicts = checker().check([tmp_path / name for name in pages])
    assert [[f.text for f in verdict.findings] for verdict in verdicts] == [[], *[["3"]] * 3]


def test_output_is_what_python_prints(check):
    code = "import sys\nprint(1, 2, sep='-')\nsys.stdout.buffer.write(b'x')"
    assert check("字", code).outputs == ["1-2\nx"]


@pytest.mark.parametrize(
    ("code", "opener"),
    [
        ("f = open('out', 'w')\nf.write('kept')", open),
        ("import gzip\nf = gzip.open('out', 'wt')\nf.write('kept')", gzip.open),
        ("import os\nos.held = open('out', 'w')\nos.held.write('kept')", open),
        ("ring = [open('out', 'wb')]\nring.append(ring)\nring[0].write(b'kept')", open),
    ],
)
def test_a_file_left_open_loses_nothing(check_file, tmp_path, code, opener):
    assert check_file("字", code).findings == []
    with opener(tmp_path / "out", "rt") as file:
        assert file.read() == "kept"
