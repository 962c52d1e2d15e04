"""Verdicts as text, as JSON, and as a workflow's annotations and summary."""

import json
import os
import re
import sys
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from pacgeo.check.verdict import Verdict
from pacgeo.page.findings import Finding
from pacgeo.page.source.spans import Place, Span

EXCERPT = 40  # characters shown on each side of the caret
MAX_JOB_SUMMARY = 600_000  # bytes of findings; GitHub drops one of over a mebibyte altogether


def shown(path: Path, here: Path | None = None) -> str:
    """The path as the user would type it here."""
    here = here or Path.cwd()
    if path.is_relative_to(here):
        path = path.relative_to(here)
    return os.fsencode(path.as_posix()).decode(errors="replace")  # a name may be no UTF-8


def where(place: Place) -> str:
    return f"{shown(place.file.path)}:{place.line}:{place.column}"


def announce(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def progress(done: int, total: int) -> None:
    """One line that rewrites itself on a terminal, and leaves nothing behind."""
    if sys.stderr.isatty():
        line = f"Checking pages: {done}/{total}" if done < total else ""
        print(f"\r\x1b[K{line}", end="", file=sys.stderr, flush=True)


def findings_of(verdicts: Sequence[Verdict]) -> list[Finding]:
    return [finding for verdict in verdicts for finding in verdict.findings]


def as_text(verdicts: Sequence[Verdict]) -> str:
    return "\n".join([*map(describe, findings_of(verdicts)), summary(verdicts)])


def describe(finding: Finding) -> str:
    place = finding.span.place
    lines = [f"{where(place)}: {finding.kind}: {printable(_message(finding))}"]
    if excerpt := place.whole_line:
        before, after = excerpt[: place.column - 1], excerpt[place.column - 1 :]
        before = printable(before if len(before) <= EXCERPT else "…" + before[-EXCERPT:])
        after = printable(after if len(after) <= EXCERPT * 2 else after[: EXCERPT * 2] + "…")
        lines += [f"    {before}{after}", f"    {' ' * _width(before)}^"]
    if finding.detail:
        lines += ["    " + printable(line) for line in finding.detail.split("\n")]
    return "\n".join(lines)


def _message(finding: Finding) -> str:
    if plugin := finding.span.place.file.generator:
        message = finding.message.replace(" (--fix does)", "")
        return f"{message} ({plugin} generates this page, so mend what it is made from)"
    return finding.message


def summary(verdicts: Sequence[Verdict]) -> str:
    kinds = Counter(finding.kind for finding in findings_of(verdicts))
    origins = Counter(each.value.origin for v in verdicts for each in v.evaluations.values())
    displayed = [tied for verdict in verdicts for tied in verdict.displayed]
    kept = {key for verdict in verdicts for key in verdict.kept}
    counts = [_counted(len(verdicts), "page"), _counted(origins.total(), "tie") + _parts(origins)]
    if displayed:
        counts.append(f"{sum(displayed)} of {_counted(len(displayed), 'displayed formula')} tied")
    if kept:
        counts.append(_counted(len(kept), "kept result"))
    counts.append(_counted(kinds.total(), "finding") + _parts(kinds))
    return ", ".join(counts)


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def _parts(counts: Counter[Any]) -> str:
    parts = ", ".join(f"{count} {name}" for name, count in counts.most_common())
    return f" ({parts})" if parts else ""


def printable(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", " ", text)


def _width(text: str) -> int:
    """Terminal columns: Han characters take two."""
    wide = sum(unicodedata.east_asian_width(char) in "WF" for char in text)
    return len(text) + wide - sum(bool(unicodedata.combining(char)) for char in text)


def keys(place: Place) -> dict[str, str | int]:
    return {"path": shown(place.file.path), "line": place.line, "column": place.column}


def _end_keys(span: Span) -> dict[str, int]:
    """Just past the span, or its start if it runs on into another file."""
    start = span.place
    end = span.source.place_after(span.end) if span.text else start
    if end.file != start.file or end.offset < start.offset:
        end = start
    return {"end_line": end.line, "end_column": end.column}


def _explanation(finding: Finding) -> str:
    return f"{_message(finding)}\n{finding.detail}".strip()


def as_json(verdicts: Sequence[Verdict], **more: object) -> str:
    findings = [
        {"kind": each.kind, **keys(each.span.place), "text": each.text}
        | {"message": _explanation(each), "rule": each.rule, **_end_keys(each.span)}
        for each in findings_of(verdicts)
    ]
    numbers = [
        {**keys(each.tie.span.place), "text": each.tie.text}
        | {"expression": each.tie.expression.strip(), "value": each.value.shown}
        | {"origin": each.value.origin, "sources": each.sources}
        for verdict in verdicts
        for each in verdict.evaluations.values()
    ]
    whole = {"findings": findings, "numbers": numbers, **more}
    return json.dumps(whole, ensure_ascii=False, indent=1)


def as_github(verdicts: Sequence[Verdict]) -> str:
    annotations = [
        annotation("error", each.span.place, each.kind, _explanation(each))
        for each in findings_of(verdicts)
    ]
    return "\n".join([*annotations, summary(verdicts)])


def annotation(level: str, place: Place, title: str, message: str) -> str:
    def escaped(text: str, special: str = "") -> str:
        return re.sub(f"[%\r\n{special}]", lambda char: f"%{ord(char[0]):02X}", text)

    file = escaped(in_repository(place.file.path), ":,")
    where = f"file={file},line={place.line},col={place.column}"
    return f"::{level} {where},title={title}::{escaped(message)}"


def in_repository(path: Path) -> str:
    """The path from the repository's root, as GitHub wants it wherever the step runs."""
    return shown(path, next((each for each in path.parents if (each / ".git").exists()), None))


def as_job_summary(verdicts: Sequence[Verdict]) -> str:
    """Markdown with every finding, since only ten annotations show. Indented text stays text."""
    whole = textwrap.indent("\n\n".join(map(describe, findings_of(verdicts))), "    ")
    kept = whole.encode(errors="backslashreplace")[:MAX_JOB_SUMMARY]
    rest = "The step's log has the rest." if len(kept) == MAX_JOB_SUMMARY else ""
    return f"\n### pacgeo\n\n{summary(verdicts)}\n\n{kept.decode(errors='ignore')}\n\n{rest}\n"


FORMATS: dict[str, Callable[[Sequence[Verdict]], str]] = {
    "text": as_text,
    "json": as_json,
    "github": as_github,
}
