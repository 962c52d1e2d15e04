"""Starting a command in a fork of a process that has done its imports.

Imports take most of a small command's time, once in the command and once in its forker. A fork
runs the same code, with its own streams, folder and variables. A test starts from cold, as a user's
commands do, if it asks to or changes a variable that Python reads only as it starts. PYTHONPATH is
the exception: a fork adds it to `sys.path`, too late for `sitecustomize`, plugins or libraries.
"""

import atexit
import functools
import os
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

from pacgeo.check.warm_up import page_pool
from pacgeo.workers import pool

_FOLDER = Path(__file__).parent
_SERVER = """
import sys
sys.path.insert(0, {tests!r})
from warm import server
del sys.path[0]
server.main(*{arguments!r})
"""
_ENVIRONMENT = dict(os.environ)  # before any test changes it
_POOLS_ENVIRONMENT = page_pool()._environment


def command_line(line, environment):
    """What to run in place of `line`, which begins with a console script."""
    return _through(_commands(), line) if _start_alike(environment, _ENVIRONMENT) else line


@functools.cache
def programs():
    """A folder for a shell's PATH, with a `pacgeo` that starts warm."""
    script = Path(scratch(), "programs", "pacgeo")
    script.parent.mkdir()
    line = _through(_commands(), [str(Path(sys.executable).with_name("pacgeo"))])
    script.write_text(f'#!/bin/sh\nexec {shlex.join(line)} "$@"\n')
    script.chmod(0o755)
    return script.parent


def use_for_pools(forkers=None):
    """From now on, pools get their forkers from the server at this address, or from our own."""

    def start(line, *, env, **options):
        if _start_alike(env, _POOLS_ENVIRONMENT):
            line = _through(forkers or _forkers(), line[line.index("-c") :])
        return subprocess.Popen(line, env=env, **options)

    pool.subprocess = SimpleNamespace(Popen=start, PIPE=subprocess.PIPE)


@functools.cache
def scratch():
    folder = tempfile.mkdtemp(prefix="warm-")
    atexit.register(shutil.rmtree, folder)
    return folder


def _start_alike(one, other):
    """Whether two environments agree in the variables that Python reads only as it starts."""
    names = {name for name in one | other if name.startswith("PYTHON")} - {"PYTHONPATH"}
    return all(one.get(name) == other.get(name) for name in names)


def _through(address, line):
    return [sys.executable, "-IS", str(_FOLDER / "client.py"), address, *line]


@functools.cache
def _forkers():
    return _start_server("forkers", _POOLS_ENVIRONMENT)


@functools.cache
def _commands():
    return _start_server("commands", _ENVIRONMENT, scratch(), _forkers())


def _start_server(kind, environment, *arguments):
    """Returns its address. It ends with this process, which holds its standard input."""
    address = os.path.join(scratch(), kind)
    with socket.create_server(address, family=socket.AF_UNIX) as listener:
        arguments = kind, listener.fileno(), *arguments
        code = _SERVER.format(tests=str(_FOLDER.parent), arguments=arguments)
        server = subprocess.Popen(
            [sys.executable, "-P", "-c", code],
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,  # a fork's sys.stdout must not take its stream for a file
            stderr=subprocess.STDOUT,
            pass_fds=[listener.fileno()],
        )
    atexit.register(_stop, server)
    return address


def _stop(server):
    sys.stderr.buffer.write(server.communicate()[0])  # which is empty unless it failed
