"""Writing the fixes that findings carry, and nothing else."""

import difflib
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from pacgeo.check.report import shown, where
from pacgeo.page.findings import Finding
from pacgeo.page.source.files import is_notebook
from pacgeo.page.source.notebook import cells
from pacgeo.page.source.spans import Edit, File, Place, apply_edits

_SENTENCE_END = re.compile(r"[。！？\n]|[.!?] ")


class Refused(Exception):
    """The file was left as it is."""


@dataclass(frozen=True)
class Change:
    """All the fixes to one file, in its order."""

    file: File
    edits: list[Edit]

    def write(self) -> None:
        """Replace the file, in one step if we can, unless it is no longer what was checked."""
        if is_notebook(self.file.path) and not cells.survive(self.file, self.edits):
            raise Refused("the new text would change the notebook's cells; write it by hand")
        path = self.file.path.resolve()  # a link stays a link
        try:
            with tempfile.TemporaryDirectory(prefix=".pacgeo-", dir=path.parent) as folder:
                draft = Path(folder, path.name)
                _write_like(path, draft, self.file.rewritten(self.edits))
                if path.read_bytes() != self.file.rewritten():
                    raise Refused("the file changed while it was checked; run --fix again")
                _put_in_place(draft, path)
        except UnicodeEncodeError:
            raise Refused(f"{self.file.encoding} lacks a character; save it as UTF-8") from None
        except OSError as error:
            message = f"cannot write the file ({error.strerror}); check its permissions"
            raise Refused(message) from None

    def sentences(self) -> Iterator[str]:
        """Each fix with its new sentence, whose words may no longer be true."""
        text = apply_edits(self.file.text, self.edits)
        shift = 0  # by which the fixes so far have moved the text
        for start, end, new in self.edits:
            if new.strip():  # and so no indent, nor the end of a fence
                old = self.file.text[start:end]
                sentence = _sentence(text, start + shift, start + shift + len(new))
                yield f"{where(Place(self.file, start))}: fixed: {old} → {new}\n    {sentence}"
            shift += len(new) - (end - start)

    def diff(self) -> str:
        name, old = shown(self.file.path), self.file.text
        before, after = (
            text.removesuffix("\n").split("\n") for text in (old, apply_edits(old, self.edits))
        )
        return "\n".join(difflib.unified_diff(before, after, name, name, lineterm=""))


def _write_like(original: Path, draft: Path, content: bytes) -> None:
    """Write a draft through to the disk, with the mode and the owner of the original."""
    with draft.open("wb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())
    shutil.copymode(original, draft)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        os.chown(draft, original.stat().st_uid, original.stat().st_gid)


def _put_in_place(draft: Path, path: Path) -> None:
    if path.stat().st_nlink == 1:
        draft.replace(path)
        return
    # A new file would part from its hard links, so this one is overwritten.
    content = draft.read_bytes()
    draft.unlink()  # which has shown that there is room
    with path.open("r+b") as stream:
        stream.write(content)
        stream.truncate()


def _sentence(text: str, start: int, end: int) -> str:
    """The sentence around `text[start:end]`, as far as it stands on that line."""
    line_start = text.rfind("\n", 0, start) + 1
    earlier_ends = [each.end() for each in _SENTENCE_END.finditer(text, line_start, start)]
    own_end = _SENTENCE_END.search(text, end)
    return text[max(earlier_ends, default=line_start) : own_end.end() if own_end else None].strip()


def changes(findings: Iterable[Finding]) -> list[Change]:
    """The findings' fixes, by file. A page that a plugin generates has no file to write."""
    edits: dict[File, set[Edit]] = {}
    for fix in (part for each in findings if each.fix for part in each.fix.parts):
        if not (file := fix.span.place.file).generator:
            edits.setdefault(file, set()).add(fix.span.replaced_by(fix.replacement))
    return [Change(file, sorted(each)) for file, each in edits.items()]
