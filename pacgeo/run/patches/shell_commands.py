"""IPython has no event for a `!` line. Its kernel runs each through one function."""

from collections.abc import Callable


def report_failures(report: Callable[[str, int], object]) -> None:
    """From now on, `report` gets each command that fails, and its status."""
    from ipykernel import zmqshell

    run = vars(zmqshell)["system"]

    def system(command: str) -> int:
        status: int = run(command)
        if status:
            report(command, status)
        return status

    vars(zmqshell)["system"] = system
