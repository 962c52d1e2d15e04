"""Does a command's or a forker's imports once, and then forks for each client."""

import gc
import importlib
import marshal
import os
import runpy
import select
import signal
import socket
import sys
import tempfile

import warm
from pacgeo.check import warm_up
from pacgeo.check.settings import Settings


def prepare_commands(scratch, forkers):
    for name in ("pacgeo.cli", "pacgeo.site.commands", "pacgeo.export.formats", "mkdocs.__main__"):
        importlib.import_module(name)
    importlib.import_module("warm.theme").share(scratch)
    warm.use_for_pools(forkers)


def prepare_forkers():
    warm_up.load_checker()
    warm_up.load_notebook_runner()


def main(kind, listener, *arguments):
    {"commands": prepare_commands, "forkers": prepare_forkers}[kind](*arguments)
    warm_up.scan_once(Settings().extensions)
    gc.freeze()  # so that collections in a fork do not copy these pages
    line = _wait_for_a_client(socket.socket(fileno=listener))
    if line[0] == "-c":
        exec(line[1], {})
    else:
        sys.argv = list(line)
        runpy.run_path(line[0], run_name="__main__")


def _wait_for_a_client(listener):
    """Returns only in a fork, with the line to run."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # which reaps the forks
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        with listener.accept()[0] as link:
            if not os.fork():
                listener.close()
                return _take_place_of(link)
    os._exit(0)


def _take_place_of(link):
    streams = socket.recv_fds(link, 1, 3)[1]
    with link.makefile("rb") as order:
        line, folder, environment = marshal.load(order)
    os.setsid()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    if pid := os.fork():
        _report_on(pid, link)
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    path = environment.get("PYTHONPATH", "").split(os.pathsep)
    sys.path[:0] = [each for each in path if each and each not in sys.path]
    tempfile.tempdir = None  # so that it is taken from these variables
    signal.signal(signal.SIGINT, signal.default_int_handler)
    return line


def _report_on(pid, link):
    """Send the client the process's id, and then its status. If the client goes, end it."""
    try:
        link.sendall(b"%d\n" % pid)
        while not (ended := os.waitpid(pid, os.WNOHANG))[0]:
            if select.select([link], [], [], 0.02)[0]:
                os.kill(pid, signal.SIGKILL)
        link.sendall(b"%d\n" % os.waitstatus_to_exitcode(ended[1]))
    finally:
        os._exit(0)
