"""The count of findings at the foot of every page, which opens to their list.

It brings its own style and script, so that a published book carries neither.
"""

from collections import Counter
from collections.abc import Mapping, Sequence, Set
from html import escape
from pathlib import Path
from urllib.parse import quote

from pacgeo.book.book import Book
from pacgeo.book.chapter import Chapter
from pacgeo.check import report
from pacgeo.check.verdict import Verdict
from pacgeo.page.findings import Finding

MAX_ELSEWHERE = 100  # findings of other pages that are listed in full

_STYLE = Path(__file__).with_name("panel.css").read_text("utf-8")
_SCRIPT = Path(__file__).with_name("panel.js").read_text("utf-8")


def numbered(verdicts: Sequence[Verdict]) -> dict[int, Finding]:
    """Every finding, by the number that joins its entry to its mark."""
    return dict(enumerate(report.findings_of(verdicts), 1))


def of_chapter(findings: Mapping[int, Finding], chapter: Chapter) -> dict[int, Finding]:
    """The findings in a chapter's text, and in what it includes from other files."""
    path = chapter.verdict.path
    return {number: each for number, each in findings.items() if each.span.source.path == path}


def of_failure(reasons: Sequence[str]) -> str:
    first, *rest = map(escape, reasons)
    body = "".join(f"<p>{each}</p>" for each in rest)
    return _panel(f"The build stopped: {first}", body, is_old=True)


def of_findings(
    verdicts: Sequence[Verdict], book: Book, chapter: Chapter | None, running: Set[Path]
) -> str:
    """The panel of one chapter's page, or of a page that is no chapter.

    A clean book has none, unless some page is `running` again, and so is out of date.
    """
    findings = numbered(verdicts)
    if not (findings or running):
        return ""
    here = of_chapter(findings, chapter) if chapter else {}
    elsewhere = [number for number in findings if number not in here]
    listed, rest = elsewhere[:MAX_ELSEWHERE], elsewhere[MAX_ELSEWHERE:]
    parts = [_entry(number, finding, "") for number, finding in here.items()]
    if here and elsewhere:
        parts.append("<p><b>Elsewhere</b></p>")
    for number in listed:
        finding = findings[number]
        parts.append(_entry(number, finding, _address(finding.span.source.path, book)))
    if rest:
        parts.append(_tally([findings[number] for number in rest], book))
    names = ", ".join(sorted(map(report.shown, running)))
    status = f"Running: {names}" if running else report.summary(verdicts)
    parts.append(f"<p>{escape(status)}</p>")
    count = "1 finding" if len(findings) == 1 else f"{len(findings):,} findings"
    if chapter and elsewhere:
        count += f", {len(here):,} on this page"
    is_old = chapter is not None and chapter.verdict.path in running
    if running:
        pages = "1 page is" if len(running) == 1 else f"{len(running):,} pages are"
        notice = f"Out of date: {'this page is' if is_old else pages} running"
        count = f"{notice} · {count}" if findings else notice
    return _panel(count, "".join(parts), is_old=is_old)


def _panel(summary: str, body: str, *, is_old: bool) -> str:
    old = " data-old" if is_old else ""
    return (
        f'<style>{_STYLE}</style><details class="pg-findings" lang="en"{old}>'
        f"<summary>{summary}</summary>{body}</details><script>{_SCRIPT}</script>"
    )


def _entry(number: int, finding: Finding, address: str) -> str:
    """A finding as the terminal shows it. From its data the script makes the card of its mark."""
    line, _, excerpt = report.describe(finding).partition("\n")
    where = report.where(finding.span.place)
    about = {
        "kind": finding.kind,
        "where": where,
        "message": line.removeprefix(f"{where}: {finding.kind}: "),
    }
    if finding.fix:
        about |= {"old": finding.fix.span.text, "new": finding.fix.replacement}
    data = "".join(f' data-{name}="{escape(value)}"' for name, value in about.items())
    link = f' href="{escape(address)}#pg-finding-{number}"' if address else ""
    return (
        f'<div data-finding="{number}"{data}>'
        f'<a id="pg-entry-{number}"{link}>{escape(line)}</a><pre>{escape(excerpt)}</pre></div>'
    )


def _tally(findings: Sequence[Finding], book: Book) -> str:
    """For each page, a line that counts its share of `findings` and leads to its own panel."""
    lines = []
    for path, count in Counter(each.span.source.path for each in findings).items():
        address = _address(path, book)
        link = f' href="{escape(address)}"' if address else ""
        lines.append(f"<div><a{link}>{escape(report.shown(path))}: {count:,} more</a></div>")
    return "".join(lines)


def _address(page: Path, book: Book) -> str:
    chapter = book.by_path.get(page)
    return quote(book.base) + chapter.address.from_root if chapter else ""
