"""Python trusts a .pyc whose source was edited within a second and kept its size."""

from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from types import CodeType


def ignore(where: Callable[[str], bool]) -> None:
    """From now on, compile from source each module for whose path `where` holds."""
    cached = SourceFileLoader.get_code

    def get_code(self: SourceFileLoader, fullname: str) -> CodeType | None:
        if where(self.path):
            return self.source_to_code(self.get_data(self.path), self.path)
        return cached(self, fullname)

    SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]
