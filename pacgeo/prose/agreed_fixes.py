"""Which fixes may be written, when several pages include one text and each has its own values."""

from collections import Counter
from collections.abc import Sequence

from pacgeo.prose.findings import Finding
from pacgeo.prose.read.source import Piece
from pacgeo.prose.verdict import Verdict


def split(verdicts: Sequence[Verdict]) -> tuple[list[Finding], list[Finding]]:
    """The findings whose fix is asked for wherever its text is used, and those whose fix is not."""
    fixes = [(each, each.fix) for verdict in verdicts for each in verdict.findings if each.fix]
    votes = Counter((fix.span.place, fix.replacement) for _, fix in fixes)
    uses: dict[object, list[Piece]] = {}
    for piece in (piece for verdict in verdicts for piece in verdict.source.pieces):
        uses.setdefault(piece.place.file.path, []).append(piece)
    agreed: list[Finding] = []
    disputed: list[Finding] = []
    for finding, fix in fixes:
        place = fix.span.place
        users = sum(p.place.offset <= place.offset < p.end.offset for p in uses[place.file.path])
        (agreed if votes[place, fix.replacement] >= users else disputed).append(finding)
    return agreed, disputed
