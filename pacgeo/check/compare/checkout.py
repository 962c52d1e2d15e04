"""A repository's files as they stood at a revision, in a folder apart. Nothing of git's changes."""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from pacgeo.workers.dependencies import STORE
from pacgeo.workers.layout import PACKAGE

_PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg")
_OF_A_HOOK = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")  # git sets these for a hook's folder
_SETTINGS = ("core.splitIndex=false", "core.fsmonitor=false", "lfs.skipdownloaderrors=true")


class NoRevision(Exception):
    """Why there is nothing to compare with."""


@dataclass(frozen=True)
class Revision:
    name: str  # as the user wrote it
    commit: str
    repository: Path

    @classmethod
    def named(cls, name: str, folder: Path) -> "Revision":
        """In the repository that holds `folder`."""
        if not shutil.which("git"):
            raise NoRevision("--against needs git, which is not on PATH; install it")
        try:
            top = Path(_git(folder, "rev-parse", "--show-toplevel").removesuffix("\n"))
        except NoRevision as error:
            raise NoRevision(f"--against needs a git repository around {folder}; {error}") from None
        try:
            commit = _git(top, "rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}")
        except NoRevision:
            advice = "check its spelling, or fetch it if the clone is shallow"
            raise NoRevision(f"git knows no revision {name}; {advice}") from None
        return cls(name, commit.strip(), top)

    @contextlib.contextmanager
    def checked_out(self) -> Iterator["Checkout"]:
        with tempfile.TemporaryDirectory(prefix="pacgeo-", ignore_cleanup_errors=True) as scratch:
            # An index of our own: `git worktree` leaves a trace, and `git archive` omits files.
            index, folder = Path(scratch, "index"), Path(scratch, "then").resolve()
            folder.mkdir()
            _git(self.repository, "read-tree", "--no-sparse-checkout", self.commit, index=index)
            _git(self.repository, "checkout-index", "--all", f"--prefix={folder}/", index=index)
            checkout = Checkout(self.repository, folder)
            checkout.redirect_links()
            yield checkout


@dataclass(frozen=True)
class Checkout:
    repository: Path
    folder: Path

    def twin_of(self, path: Path) -> Path:
        """Where a path of the repository lies in the checkout. One outside it stays where it is."""
        real = path.parent.resolve() / path.name if path.is_file() else path.resolve()
        is_inside = real.is_relative_to(self.repository)
        return self.folder / real.relative_to(self.repository) if is_inside else path

    def redirect_links(self) -> None:
        """A link with an absolute target in the repository would lead to today's file."""
        for link in filter(Path.is_symlink, list(self.folder.rglob("*"))):
            if (target := link.readlink()).is_absolute() and self.twin_of(target) != target:
                link.unlink()
                link.symlink_to(self.twin_of(target))

    def todays(self, files: Iterable[str]) -> list[Path]:
        """Those of the data files that lie in the working tree, where an absolute path leads."""
        paths = (Path(file).resolve() for file in files if not file.endswith((".py", ".pyc")))
        own = (path for path in paths if not path.is_relative_to(PACKAGE) and path.is_file())
        return [path for path in own if path.is_relative_to(self.repository)]

    def lend_kept_results(self, root: Path) -> None:
        """Copy today's kept results, each of which is used only if it still holds there."""
        with contextlib.suppress(OSError):
            shutil.copytree(root / STORE, self.twin_of(root) / STORE, dirs_exist_ok=True)

    def module_folders(self) -> list[Path]:
        """Where its own packages lie, which must come before today's installed copies of them."""
        on_the_path = (self.twin_of(Path(entry)) for entry in sys.path if entry)
        projects = [file.parent for name in _PROJECT_FILES for file in self.folder.rglob(name)]
        folders = [*on_the_path, *(each / "src" for each in projects), *projects]
        own = (each for each in folders if each.is_relative_to(self.folder) and each.is_dir())
        return list(dict.fromkeys(own))


def _git(folder: Path, *arguments: str, index: Path | None = None) -> str:
    environment = {name: value for name, value in os.environ.items() if name not in _OF_A_HOOK}
    environment |= {"GIT_INDEX_FILE": str(index)} if index else {}
    line = ["git", *(part for setting in _SETTINGS for part in ("-c", setting)), *arguments]
    result = subprocess.run(line, cwd=folder, env=environment, capture_output=True)
    if result.returncode:
        reason = result.stderr.decode(errors="replace").strip().partition("\n")[0]
        raise NoRevision(f"git says: {reason}")
    return os.fsdecode(result.stdout)
