"""The same random numbers on every run, though the code sets no seed."""

import hashlib
import os
import random
import sys
from types import ModuleType

from pacgeo.workers.patches.after_import import AfterImport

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
            sys.meta_path.insert(0, AfterImport(_NUMPY, self._seed_numpy))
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

    def _count_fork(self) -> None:
        self._forks += 1

    def _branch(self) -> None:
        """A child gets streams of its own. It inherits numpy's global one, as in any program."""
        self._restart(f"{self._name}/{self._forks}")


fix = _Seeds().fix
