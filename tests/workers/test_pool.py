"""The pool on its own, with jobs that are no pages."""

import contextlib
import os
from functools import partial

import psutil
import pytest
from support import eventually

from pacgeo.workers.faults import Fault
from pacgeo.workers.pool import Pool, lanes

RUNNER = """
def job(code, emit):
    scope = {"emit": emit}
    exec(code, scope)
    return scope.get("result")
"""


@pytest.fixture(params=["fork", "spawn"])
def start_method(request):
    return request.param


@pytest.fixture
def pool(tmp_path, monkeypatch, start_method):
    (tmp_path / "pool_jobs.py").write_text(RUNNER)
    monkeypatch.syspath_prepend(tmp_path)
    path = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])
    environment = {**os.environ, "PYTHONPATH": path, "GIVEN": "yes"}
    with contextlib.closing(Pool(environment, start_method)) as made:
        yield made


def submit(pool, code, key="job", limit=60, group=None):
    import pool_jobs

    pool.submit(key, partial(pool_jobs.job, code), limit, group)


def outcome(pool, code, **options):
    submit(pool, code, **options)
    (result,) = eventually(lambda: pool.collect(1))
    return result.ending, result.events, result.value


def is_gone(pid):
    with contextlib.suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


def test_a_job_reports_and_returns_whatever_it_prints(pool):
    code = "import os\nemit(1)\nos.system('echo noise')\nemit(2)\nresult = os.environ['GIVEN']"
    assert outcome(pool, code) == ("finished", [1, 2], "yes")


@pytest.mark.parametrize(("last", "ending"), [("os._exit(0)", "died"), ("while 1: pass", "late")])
def test_what_was_reported_outlives_the_job(pool, last, ending):
    assert outcome(pool, f"import os\nemit(1)\n{last}", limit=2) == (ending, [1], None)
    assert outcome(pool, "result = 3").count(3) == 1


def test_an_exception_in_a_job_comes_back_with_its_traceback(pool):
    ending, events, fault = outcome(pool, "emit(1)\n1 / 0")
    assert (ending, events) == ("faulty", [1])
    assert "pool_jobs.py" in str(fault)
    assert "ZeroDivisionError" in str(fault)


@pytest.mark.parametrize(
    ("reusable", "groups", "processes"),
    [(True, "aaaaaa", 2), (False, "aaaaaa", 6), (True, "abcdef", 6)],
)
def test_only_a_reusable_worker_goes_on_and_only_to_its_group(pool, reusable, groups, processes):
    code = "import os, time\nfrom pacgeo.workers.worker import Reusable\ntime.sleep(0.1)\n"
    code += "result = Reusable(os.getpid())" if reusable else "result = os.getpid()"
    for key, group in enumerate(groups):
        submit(pool, code, str(key), group=group)
    pids = {eventually(lambda: pool.collect(1))[0].value for _ in groups}
    assert len(pids) == max(processes, min(lanes(), len(groups)))


@pytest.mark.parametrize("start_method", ["fork"])
def test_jobs_inherit_what_was_prepared_and_nothing_of_each_other(pool):
    pool.prepare(partial(exec, "import sys; sys.seen = []"))
    code = "import sys\nsys.seen.append(1)\nresult = sys.seen"
    assert outcome(pool, code) == outcome(pool, code) == ("finished", [], [1])


def test_a_key_submitted_again_abandons_its_job(pool):
    submit(pool, "while 1: pass")
    assert outcome(pool, "result = 'second'")[2] == "second"
    assert not pool.pending


def test_an_endless_job_holds_up_no_other_and_closing_ends_its_children(pool, tmp_path):
    note = tmp_path / "pid"
    start = "import subprocess, pathlib\nchild = subprocess.Popen(['sleep', '600'])\n"
    submit(
        pool, f"{start}pathlib.Path({str(note)!r}).write_text(str(child.pid))\nchild.wait()", "a"
    )
    assert outcome(pool, "result = 1")[2] == 1
    pid = int(eventually(lambda: note.exists() and note.read_text()))
    pool.close()
    assert eventually(lambda: is_gone(pid))


def test_a_failure_in_the_forker_is_told_with_its_traceback(pool):
    pool._send("run", "too few arguments")
    with pytest.raises(Fault, match=r"(?s)forker\.py.*TypeError"):
        eventually(lambda: pool.collect(1))


def test_a_lost_forker_is_a_fault_and_is_replaced(pool):
    with pytest.raises(Fault, match="killed"):
        outcome(pool, "import os\nos.kill(os.getppid(), 9)\nos._exit(0)")
    assert outcome(pool, "result = 1")[2] == 1
