"""The same random numbers on every run, though the code sets no seed."""

import contextlib
import hashlib
import os
import random
import sys
from collections.abc import Iterator
from types import ModuleType

from pacgeo.workers.patches import around_imports
from pacgeo.workers.process import is_editable

_NUMPY = "numpy.random"


class _Seeds:
    def __init__(self) -> None:
        self._name, self._forks = "", 0
        self._entropy = random.Random()  # each unseeded generator of numpy's draws its seed here
        self._is_hooked = False

    def fix(self, name: str) -> None:
        """Runs under one name draw alike. Every page has the same, as a translation must agree."""
        if not self._is_hooked:
            self._is_hooked = True
            around_imports.wrap(self._importing)
            if hasattr(os, "register_at_fork"):
                os.register_at_fork(before=self._count_fork, after_in_child=self._branch)
        self._restart(name)
        if _NUMPY in sys.modules:
            self._seed_numpy(sys.modules[_NUMPY])

    def _restart(self, name: str) -> None:
        self._name, self._forks = name, 0
        random.seed(f"random {name}")
        self._entropy.seed(f"entropy {name}")

    def _seed_numpy(self, module: ModuleType) -> None:
        module.bit_generator.randbits = self._entropy.getrandbits
        module.seed(list(hashlib.sha256(self._name.encode()).digest()))

    @contextlib.contextmanager
    def _importing(self, name: str) -> Iterator[None]:
        """Undo what a library draws as it loads, since another run may have it loaded already."""
        is_new = name not in sys.modules
        states, forks = (random.getstate(), self._entropy.getstate()), self._forks
        yield
        file = getattr(sys.modules.get(name), "__file__", None)
        if is_new and isinstance(file, str) and not is_editable(file):
            random.setstate(states[0])
            self._entropy.setstate(states[1])
            self._forks = forks
        if is_new and name == _NUMPY:
            self._seed_numpy(sys.modules[name])

    def _count_fork(self) -> None:
        self._forks += 1

    def _branch(self) -> None:
        """A child gets streams of its own. It inherits numpy's global one, as in any program."""
        self._restart(f"{self._name}/{self._forks}")


fix = _Seeds().fix
