"""What is installed: all of it, since even a library that failed to import may have mattered."""

import hashlib
import json
import os
import sys
from importlib.metadata import Distribution, distributions
from urllib.parse import urlsplit
from urllib.request import url2pathname

from pacgeo.experiments.digests import Digests
from pacgeo.experiments.survey import own_files


class Installed:
    """A digest of each package. Make this before a run, since a run may add to `sys.path`."""

    def __init__(self) -> None:
        self.contents = {"Python": sys.version}
        self._editable: dict[str, str] = {}
        for each in distributions():
            metadata = each.metadata
            name = f"the package {metadata['Name']}"
            shadowing = self.contents.get(name, "")  # a package may be installed twice
            self.contents[name] = _digest([shadowing, metadata["Version"], _recorded(each)])
            if folder := _editable_folder(each):
                self._editable[name] = folder

    def sources(self, digests: Digests, but: str) -> dict[str, str]:
        """A digest of the Python files of each editable install, except the one in `but`."""
        found = {}
        for name, folder in self._editable.items():
            if os.path.realpath(folder) != os.path.realpath(but):
                files = sorted(path for path in own_files(folder) if path.endswith(".py"))
                found[name] = _digest([(os.path.relpath(f, folder), digests.of(f)) for f in files])
        return found


def _recorded(distribution: Distribution) -> list[str]:
    """Its files and their hashes, but for those that tell only where and how it was installed."""
    return sorted(
        row
        for row in (distribution.read_text("RECORD") or "").splitlines()
        if ".dist-info/" not in row
        and "__pycache__/" not in row
        and not (row.startswith("../") and _is_launcher(row, distribution))
    )


def _is_launcher(row: str, distribution: Distribution) -> bool:
    """Whether the row is of a command's script, which holds the path of this Python."""
    file = row.partition(",")[0]
    command = file.rpartition("/")[2].removesuffix(".exe")
    return command in distribution.entry_points.names


def _editable_folder(distribution: Distribution) -> str | None:
    try:
        origin = json.loads(distribution.read_text("direct_url.json") or "{}")
        if origin["dir_info"]["editable"]:
            return url2pathname(urlsplit(origin["url"]).path)
    except (ValueError, KeyError, TypeError):
        pass
    return None


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()
