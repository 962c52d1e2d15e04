"""A review as text, as JSON, and as a workflow's notices and summary."""

import re
from collections import Counter
from html import escape
from typing import Any

from pacgeo.check import report
from pacgeo.check.compare.comparison import Review
from pacgeo.check.compare.moves import Move

MAX_SUMMARY = 400_000  # bytes, which leaves room for the findings

_COUNTED = {
    "value": ("value moved", "values moved"),
    "output": ("output differs", "outputs differ"),
    "figure": ("figure differs", "figures differ"),
    "gone": ("tie went", "ties went"),
    "exempt": ("exemption came", "exemptions came"),
    "not compared": ("not compared", "not compared"),
}


def headline(review: Review) -> str:
    name, short = review.revision.name, review.revision.commit[:7]
    against = f"Against {name}" + ("" if name.startswith(short) else f" ({short})")
    counts = Counter[str](move.kind for move in review.moves)
    parts = [
        f"{counts[kind]} {one if counts[kind] == 1 else several}"
        for kind, (one, several) in _COUNTED.items()
        if counts[kind]
    ]
    return f"{against}: {review.obstacle or ', '.join(parts) or 'nothing moved'}"


def sentence(move: Move) -> str:
    match move.kind:
        case "value":
            note = f" ({move.note})" if move.note else ""
            old, new = move.brief or (move.old, move.new)
            return f"`{move.subject}` was {old}, and is {new}{note}"
        case "gone":
            return f"the tie to `{move.subject}` is gone; it was {move.old}, and {move.note}"
        case "exempt":
            return move.note or f"{move.subject} is newly exempt"
        case "output" | "figure":
            return f"{move.subject or f'the {move.kind}'} {move.note}"
    return f"`{move.subject}`: {move.note}" if move.subject else move.note


def as_text(review: Review) -> str:
    lines = []
    for move in review.moves:
        kind = "turned" if move.has_turned else move.kind
        lines.append(f"{report.where(move.place)}: {kind}: {sentence(move)}")
        lines += [f"    {line}" for line in move.lines]
    return "\n".join(map(report.printable, [*lines, headline(review)]))


def as_data(review: Review) -> dict[str, Any]:
    changes = [
        {"kind": move.kind, **report.keys(move.place), "subject": move.subject}
        | {"old": move.old, "new": move.new, "diff": move.lines, "message": sentence(move)}
        | {"turned": move.has_turned}
        for move in review.moves
    ]
    revision = {"revision": review.revision.name, "commit": review.revision.commit}
    return revision | {"summary": headline(review), "changes": changes}


def as_github(review: Review) -> str:
    notices = [
        report.annotation("notice", move.place, move.kind, "\n".join([sentence(move), *move.lines]))
        for move in review.moves
    ]
    return "\n".join([*notices, report.printable(headline(review))])


def as_job_summary(review: Review) -> str:
    lines = ["", "### What moved", "", _cell(headline(review)), ""]
    if review.moves:
        lines += ["| Where | What | Before | After | |", "|---|---|---|---|---|"]
    size = 0
    for row in map(_row, review.moves):
        size += len(row.encode(errors="replace"))
        if size > MAX_SUMMARY:
            lines += ["", "The step's log has the rest."]
            break
        lines.append(row)
    return "\n".join([*lines, ""])


def _row(move: Move) -> str:
    where = f"{report.in_repository(move.place.file.path)}:{move.place.line}"
    what = f"<code>{_cell(move.subject)}</code>" if move.subject else ""
    what = what if move.kind == "value" else f"{move.kind} {what}".strip()
    old, new = move.brief or (move.old, move.new)
    before = [line[2:] for line in move.lines if line.startswith("-")] or [old]
    after = [line[2:] for line in move.lines if line.startswith("+")] or [new]
    note = " ".join([move.note, *(line for line in move.lines if line[0] not in "+-")])
    sides = ("<br>".join(map(_cell, side)) for side in (before, after))
    return f"| {' | '.join([_cell(where), what, *sides, _cell(note)])} |"


def _cell(text: str) -> str:
    """Text that stays text in a table of GitHub's Markdown."""
    safe = escape(report.printable(text), quote=False)
    return re.sub(r"[\\`*_\[\]|~$@!#]", lambda char: f"&#{ord(char[0])};", safe)
