"""Starting and stopping one notebook's Jupyter kernel.

The default kernel is forked from the worker where that is safe, and so has its libraries loaded.
Any other is a subprocess. Both stay in the worker's process group, and end with it.
"""

import contextlib
import multiprocessing
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from queue import Empty
from typing import Any

from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.manager import KernelManager
from jupyter_core.utils import run_sync
from nbclient import NotebookClient
from nbclient.output_widget import OutputWidget

from pacgeo.run.capture.terminal import as_displayed
from pacgeo.workers.pool import START_METHOD

POLL = 0.02  # seconds


class NotStarted(Exception):
    """The kernel ended before its first cell. The message is the last line that it wrote."""


class _Client(AsyncKernelClient):
    is_running: Callable[[], bool]

    async def is_alive(self) -> bool:
        return self.is_running()


class _QuietOutput(OutputWidget):
    """An output widget that sends no state back, since a busy kernel would not answer."""

    def sync_state(self) -> None:
        pass


@contextlib.contextmanager
def started(name: str, notebook: Any, folder: Path) -> Iterator[NotebookClient]:
    """A client for `notebook`, with the named kernel, or the default if `name` is empty.

    Its sockets and its log go in `folder`, which must be private.
    """
    manager = KernelManager(kernel_name=name or "python3", connection_file=str(folder / "k.json"))
    if os.name == "posix":  # other users of the machine can listen on a TCP port
        manager.transport, manager.ip = "ipc", str(folder / "k")
    manager.write_connection_file()
    log = folder / "log"
    with _process(manager, log, forked=START_METHOD == "fork" and not name) as is_running:
        channels = _Client(connection_file=manager.connection_file)
        channels.is_running = is_running
        channels.load_connection_file()
        channels.start_channels(stdin=False, hb=False, control=False)
        channels.allow_stdin = False
        if not run_sync(_is_ready)(channels):
            written = as_displayed(log.read_text(errors="replace")).strip()
            raise NotStarted(written.rpartition("\n")[2] or "it gave no reason")
        client = NotebookClient(notebook, allow_errors=True, record_timing=False)
        client.kc = channels
        client.widget_registry["@jupyter-widgets/output"]["OutputModel"] = _QuietOutput
        yield client


@contextlib.contextmanager
def _process(manager: KernelManager, log: Path, *, forked: bool) -> Iterator[Callable[[], bool]]:
    """Start the kernel, and give a function that says whether it still runs."""
    process: Any
    with log.open("wb") as stream:
        if forked:
            arguments = manager.connection_file, stream.fileno()
            process = multiprocessing.get_context("fork").Process(target=_serve, args=arguments)
            process.start()
        else:
            assert manager.kernel_spec
            environment = os.environ | manager.kernel_spec.env
            line = manager.format_kernel_cmd()
            process = subprocess.Popen(line, env=environment, stdout=stream, stderr=stream)
    try:
        yield process.is_alive if forked else lambda: process.poll() is None
    finally:
        process.kill()


def _serve(connection_file: str, log: int) -> None:
    from ipykernel.kernelapp import IPKernelApp

    for stream in (sys.stdout, sys.stderr):
        os.dup2(log, stream.fileno())
    vars(sys)["modules"]["debugpy"] = None  # which is slow to load, and of no use here
    sys.argv = ["ipykernel_launcher", "-f", connection_file]
    IPKernelApp.launch_instance([*sys.argv[1:], "--HistoryManager.enabled=False"])


async def _is_ready(channels: _Client) -> bool:
    """Ask until the kernel answers on IOPub, which drops messages until we have subscribed."""
    while channels.is_running():
        channels.kernel_info()
        with contextlib.suppress(Empty):
            await channels.get_iopub_msg(timeout=POLL)
            return True
    return False
