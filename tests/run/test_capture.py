import fcntl
import os
import sys
import threading
from multiprocessing.reduction import ForkingPickler

import psutil
import pytest
from support import block, write

from pacgeo.run.capture import background
from pacgeo.run.outcome import MAX_OUTPUT


def blocks(*codes):
    return "\n".join(map(block, codes))


def test_every_way_of_printing_arrives_in_order(check):
    first = (
        "import ctypes, logging, os, sys\nlog = logging.Logger('a')\n"
        "log.addHandler(logging.StreamHandler(sys.stdout))\nlog.warning('early')"
    )
    second = (
        "print('a', end='')\nos.system('echo b')\nlog.warning('c')\n"
        "os.write(sys.stdout.fileno(), b'd\\xff')\nctypes.CDLL(None).printf(b'e')"
    )
    assert check(blocks(first, second)).outputs == ["early\n", "ab\nc\nd\ufffde"]


@pytest.mark.parametrize(
    ("printed", "shown"),
    [
        ("10%\r100%\r\ndone\r", "100%\ndone"),
        ("abcdef\rxy", "xycdef"),
        ("a,b\r\nc,d\r\r\n", "a,b\nc,d\n"),
        ("\x1b[1;31mred\x1b(B\x1b[m\rb", "bed"),
        ("a long line\r\x1b[Kok\nold\x1b[2K\rn", "ok\nn"),
        ("\b1/9\b\b\b9/9", "9/9"),
        ("\x1b]8;;file:a\x1b\\link\x1b]8;;\a [32m", "link [32m"),
    ],
)
def test_output_is_as_a_screen_shows_it(check, printed, shown):
    assert check("字", f"print({printed!r}, end='')").outputs == [shown]


@pytest.mark.parametrize("stream", ["sys.stdout.buffer", "sys.stdout.detach()"])
def test_a_block_may_wrap_or_close_its_output(check, stream):
    wraps = f"import io, sys\nsys.stdout = io.TextIOWrapper({stream}, 'utf-8')\nprint('a')"
    verdict = check(blocks(wraps, "print('b')\nsys.stdout.close()", "print('c')"))
    assert verdict.outputs == ["a\n", "b\n", "c\n"]


def test_a_child_may_append_to_what_was_printed_and_cannot_erase_it_unnoticed(check):
    code = "import os\nprint('a')\nos.system('echo a longer line {} /dev/stdout')"
    assert check("字", code.format(">>")).outputs == ["a\na longer line\n"]
    (finding,) = check("字", code.format(">")).findings
    assert "erases what the page has printed" in finding.message


def test_output_needs_nothing_that_only_some_pythons_have(check, monkeypatch):
    for module, name in ((os, "memfd_create"), (fcntl, "F_ADD_SEALS")):
        monkeypatch.delattr(module, name, raising=False)
    assert check("字", "print('a')").outputs == ["a\n"]


def test_a_child_cannot_print_without_end(check_file):
    (finding,) = check_file("字", "import os\nos.system('yes 2>/dev/null')").findings
    assert f"{MAX_OUTPUT:,}" in finding.message


@pytest.mark.parametrize("last", ["pass", "1 / 0"])
def test_the_calling_process_is_left_as_it_was(check, capfd, last):
    def state():
        hooks = sys.stdout, sys.unraisablehook, threading.excepthook, sys.modules["__main__"]
        held = os.fstat(1).st_ino, psutil.Process().num_fds(), threading.active_count()
        return hooks, held, os.environ.get("COLUMNS"), dict(vars(ForkingPickler))

    before = state()
    check(block(f"import os\nos.system('echo inside')\n{last}", 'width="33"'))
    assert state() == before
    os.write(1, b"outside")
    assert capfd.readouterr().out == "outside"


def test_width_holds_for_one_block(check, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    code = "import os\nprint(os.environ['COLUMNS'])"
    assert check(block(code, 'width="33"') + "\n" + block(code)).outputs == ["33\n", "80\n"]


def test_file_is_the_page(check_file, tmp_path):
    verdict = check_file("字", "print(__file__)", name="deep/page.md")
    assert verdict.outputs == [f"{tmp_path / 'deep/page.md'}\n"]


@pytest.mark.parametrize(
    ("start", "where"),
    [
        ("threading.Thread(target=fail).start()", "a thread"),
        ("threading.Timer(0.05, fail).start()", "a thread"),
        ("class A:\n    __del__ = fail\nA()", "a finalizer"),
        (
            "async def task(): fail()\n"
            "async def main():\n    asyncio.create_task(task())\n    await asyncio.sleep(0)\n"
            "asyncio.run(main())",
            "a task",
        ),
    ],
)
def test_a_failure_that_python_only_prints(check_file, start, where):
    """In a worker, since a browser test leaves an event loop running in this process."""
    code = f"import asyncio, threading\ndef fail(*_): assert False\n{start}"
    (finding,) = check_file("字", code).findings
    assert finding.message.startswith(where)
    assert (finding.line, "AssertionError" in finding.detail) == (5, True)


def test_a_thread_that_is_still_running(check, monkeypatch):
    monkeypatch.setattr(background, "GRACE", 0.05)
    monkeypatch.setattr(sys, "release", threading.Event(), raising=False)
    code = "import sys, threading\ndef work(): sys.release.wait()\n"
    findings = check("字", code + "threading.Thread(target=work).start()").findings
    sys.release.set()
    (finding,) = findings
    assert (finding.line, "still running" in finding.message) == (5, True)


@pytest.mark.parametrize(
    "start",
    [
        "threading.Thread(target=work).start()",
        "pool = ThreadPoolExecutor()\npool.submit(work)",
        "work()\nthreading.Thread(target=lambda: time.sleep(60), daemon=True).start()",
    ],
)
def test_threads_that_end_idle_or_are_daemons_are_no_fault(check_file, start):
    code = (
        "import threading, time\nfrom concurrent.futures import ThreadPoolExecutor\ndone = []\n"
        f"def work():\n    time.sleep(0.05)\n    done.append(1)\n{start}"
    )
    assert check_file("[1](=len(done))", code).findings == []


SQUARE = "def square(x): return x * x\n"


@pytest.mark.parametrize(
    "code",
    [
        "from work import square\nmp.set_start_method('spawn')\npool = mp.Pool(1)",
        "from work import square\npool = mp.get_context('forkserver').Pool(1)",
        f"{SQUARE}pool = mp.get_context('fork').Pool(1)",
    ],
)
def test_a_pool_works(check_file, tmp_path, code):
    write(tmp_path, {"work.py": SQUARE})
    code = f"import multiprocessing as mp\n{code}\nwith pool: (y,) = pool.map(square, [3])"
    assert check_file("[9](=y)", code).findings == []


@pytest.mark.parametrize(
    "use",
    [
        "mp.get_context('spawn').Pool(1).map(square, [3])",
        "mp.set_start_method('forkserver'); mp.Pool(1).map(square, [3])",
        "mp.get_context('spawn').Pool(1, initializer=square)",
        "ProcessPoolExecutor(1, mp.get_context('spawn')).submit(square, 3).result()",
    ],
)
def test_a_fresh_child_cannot_be_sent_the_pages_function(check_file, use):
    imports = "import multiprocessing as mp\nfrom concurrent.futures import ProcessPoolExecutor\n"
    (finding,) = check_file("字", imports + SQUARE + use).findings
    assert (finding.line, finding.message[:31]) == (7, "`square` is defined on the page")


DRAW = "from matplotlib.figure import Figure\nfigure = Figure()\n"
SAVE = "import io\nfigure.savefig(io.BytesIO())"


def caption(text="Figure 1. A line."):
    return f"\n/// caption\n{text}\n///\n\n"


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (block(DRAW) + caption("A line."), [1]),
        (block(DRAW) + caption("**图 1** 线"), [1]),
        (block(DRAW + "del figure") + caption(), [1]),
        (block(DRAW) + "\n" + block("figure.gca()") + caption("A line."), [6]),
        (block(DRAW) + caption() + block(DRAW + SAVE) + caption("A line."), [1, 10]),
        (block(DRAW), []),
        (blocks(DRAW, "pass") + "\n> A motto.\n" + caption(), []),
        (block(DRAW + SAVE) + caption(), [1]),
        (block(DRAW) + caption() + block("print('![a](a.png)')"), []),
        (block(DRAW) + caption("Table 1. Counts."), []),
        (block(DRAW, 'source="above"') + caption("Listing 1. Drawing."), []),
        (block(DRAW + "print('a|b\\n-|-\\nc|d')") + caption("Counts."), []),
        (block(DRAW + "print('![a](a.png)')") + caption(), []),
        (block(DRAW) + "\n![a](a.png)\n" + caption(), []),
        (block(DRAW) + "\n```mermaid\ngraph\n```\n" + caption(), []),
        (block(DRAW) + f"\n<!--{caption()}-->", []),
        (block("print('o--o')") + caption(), []),
    ],
)
def test_a_caption_needs_its_figure(check, text, lines):
    findings = check(text).findings
    assert [(each.line, "plt.show()" in each.message) for each in findings] == [
        (line, True) for line in lines
    ]


def test_a_show_that_shows_nothing(check_file):
    draw = "pyplot.figure()\npyplot.close()"
    late = 'pyplot = __import__("matplot" + "lib.pyplot").pyplot'
    (finding,) = check_file(block(f"{late}\n{draw}\npyplot.show()") + caption()).findings
    assert "never shown" in finding.message


def test_a_child_process_gets_a_backend_that_any_matplotlib_has(check_file):
    code = """
import os, subprocess
subprocess.run("echo $MPLBACKEND", shell=True, env={**os.environ})
pyplot = __import__("matplot" + "lib.pyplot").pyplot  # too late for a worker to have loaded it
pyplot.plot([0, 1])
pyplot.show()
"""
    (output,) = check_file("", code).outputs
    assert (output.split()[0], "<svg" in output) == ("agg", True)
