"""Tracebacks and `inspect` get code from linecache, which has no public way to be given any."""

import linecache


def show(filename: str, lines: list[str]) -> None:
    """Let `lines` stand for the file's. With no time of change, the entry is never refreshed."""
    linecache.cache[filename] = (0, None, lines, filename)
