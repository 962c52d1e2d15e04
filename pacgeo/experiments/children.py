"""Whether an experiment started a process, in which Python could import modules unseen."""

import os
import sys

_STARTS = {
    "os.fork",
    "os.forkpty",
    "os.posix_spawn",
    "os.spawn",
    "os.startfile",
    "os.system",
    "subprocess.Popen",
    "_winapi.CreateProcess",
}


class Children:
    def __init__(self) -> None:
        self._heard = False
        sys.addaudithook(self._hear)

    def _hear(self, event: str, arguments: object) -> None:
        if event in _STARTS:
            self._heard = True

    def were_started(self) -> bool:
        """Ask once the run is over, since asking may collect a child that has ended."""
        return self._heard or _known_to_the_system()


def _known_to_the_system() -> bool:
    """joblib, multiprocessing's `spawn` and C libraries start processes with no audit event."""
    if sys.platform == "win32":
        return False
    import resource

    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:  # none is left, but those that have ended used some memory
        return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss > 0
    return True
