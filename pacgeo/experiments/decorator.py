"""Slow computations that several pages quote."""

import functools
import os
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, ParamSpec, TypeVar, overload

__all__ = ["experiment"]

TIMEOUT = 3600  # seconds
FRESH = "PACGEO_FRESH"  # set for workers that must not use kept results

_P = ParamSpec("_P")
_R = TypeVar("_R")
_Paths = Iterable[str | os.PathLike[str]]


class Experiment(NamedTuple):
    function: Callable[..., Any]
    keep: bool
    timeout: float
    inputs: tuple[str, ...] | None


def _plainly(declared: Experiment, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    return declared.function(*args, **kwargs)


# The handler of experiment calls. In a worker, `Client.open` replaces it.
runner: Callable[[Experiment, tuple[Any, ...], dict[str, Any]], Any] = _plainly


@overload
def experiment(function: Callable[_P, _R], /) -> Callable[_P, _R]: ...
@overload
def experiment(
    *, keep: bool = False, timeout: float = TIMEOUT, inputs: _Paths | None = None
) -> Callable[[Callable[_P, _R]], Callable[_P, _R]]: ...
def experiment(
    function: Any = None,
    /,
    *,
    keep: bool = False,
    timeout: float = TIMEOUT,
    inputs: _Paths | None = None,
) -> Any:
    """Run a function once a build for each set of arguments, however many pages call it.

    It stands at the top level of one of the book's modules, and pickle must be able to carry its
    arguments and its result. It runs in a process of its own, for at most `timeout` seconds. With
    `keep`, the result is stored until something that it depended on changes. That includes all of
    the book's data, unless `inputs` lists the files, folders and globs that matter. Outside pacgeo
    it is the plain function.

    >>> @experiment(keep=True, timeout=1800)
    ... def accuracy(width, seed):
    ...     return 1 - 1 / width
    >>> accuracy(8, seed=0)
    0.875
    """
    if isinstance(timeout, bool) or not isinstance(timeout, int | float) or not timeout > 0:
        raise ValueError(f"timeout must be a positive number of seconds, got {timeout!r}")
    patterns = None if inputs is None else _patterns(inputs)
    if function is None:
        return functools.partial(experiment, keep=keep, timeout=timeout, inputs=patterns)
    if not callable(function):
        raise TypeError(f"name the option, as in experiment(keep=True), got {function!r}")
    declared = Experiment(function, keep, timeout, patterns)

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        return runner(declared, args, kwargs)

    vars(call)["experiment"] = declared
    return call


def _patterns(inputs: object) -> tuple[str, ...]:
    if isinstance(inputs, str | bytes) or not isinstance(inputs, Iterable):
        raise TypeError(f'inputs must be a list of paths, as in inputs=["data"], got {inputs!r}')
    patterns = set()
    for each in inputs:
        pattern = os.fspath(each) if isinstance(each, os.PathLike) else each
        if not isinstance(pattern, str):
            raise TypeError(f"each of inputs must be a path or a glob, got {each!r}")
        if not pattern or "\0" in pattern:
            raise ValueError(f"each of inputs must name a file or a folder, got {each!r}")
        patterns.add(pattern)
    return tuple(sorted(patterns))
