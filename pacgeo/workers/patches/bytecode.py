"""Python trusts a .pyc whose source was edited within a second and kept its size.

Nor has it a hook for changing a module's code before it runs.
"""

import contextlib
from collections.abc import Callable, Iterator
from importlib.machinery import SourceFileLoader
from types import CodeType

Compiler = Callable[[bytes, str], CodeType | None]  # given a module's source and path

_compilers: list[Compiler] = []


def ignore(where: Callable[[str], bool]) -> None:
    """From now on, compile from source each module for whose path `where` holds."""
    cached = SourceFileLoader.get_code

    def get_code(self: SourceFileLoader, fullname: str) -> CodeType | None:
        if not where(self.path):
            return cached(self, fullname)
        source = self.get_data(self.path)
        own = _compilers[-1](source, self.path) if _compilers else None
        return own or self.source_to_code(source, self.path)

    SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]


@contextlib.contextmanager
def compiled_by(compiler: Compiler) -> Iterator[None]:
    """Meanwhile, `compiler` has the first turn at each of those modules."""
    _compilers.append(compiler)
    try:
        yield
    finally:
        _compilers.remove(compiler)
