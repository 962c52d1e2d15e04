"""Which fixes may be written, when several pages include one text and each has its own values."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from pacgeo.check.verdict import Verdict
from pacgeo.page.findings import Finding
from pacgeo.page.source.spans import Piece, Place


def split(verdicts: Sequence[Verdict]) -> tuple[list[Finding], list[Finding]]:
    """The findings whose fix is asked for wherever its text is used, and those whose fix is not."""
    fixes = [(each, each.fix) for verdict in verdicts for each in verdict.findings if each.fix]
    votes = Counter((fix.span.place, fix.replacement) for _, fix in fixes)
    uses: dict[Path, list[Piece]] = {}
    for verdict in verdicts:
        for piece in verdict.source.pieces:
            uses.setdefault(piece.place.file.path, []).append(piece)
    agreed, disputed = [], []
    for finding, fix in fixes:
        place = fix.span.place
        users = [each for each in uses[place.file.path] if _holds(each, place)]
        if votes[place, fix.replacement] >= len(users):
            agreed.append(finding)
        else:
            disputed.append(finding)
    return agreed, disputed


def _holds(piece: Piece, place: Place) -> bool:
    return piece.place.offset <= place.offset < piece.end.offset
