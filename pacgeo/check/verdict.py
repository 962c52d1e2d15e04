"""One page's whole way to its verdict: read, scan, run, judge."""

import fnmatch
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from pacgeo.check.rules import RULES
from pacgeo.check.settings import Settings
from pacgeo.experiments.job import open_client, place_pages
from pacgeo.notation.marks import ties_in
from pacgeo.notation.typesetting.macros import Expansion
from pacgeo.page import lists
from pacgeo.page.findings import Finding, Fix
from pacgeo.page.scan import Page, scan
from pacgeo.page.source.disk import Generated, read, read_generated, start_of
from pacgeo.page.source.files import is_notebook
from pacgeo.page.source.spans import Source, Unreadable
from pacgeo.provenance.evaluation import Evaluation
from pacgeo.provenance.values import Exempt, Tried
from pacgeo.run.outcome import Outcome, Running
from pacgeo.workers import process
from pacgeo.workers.dependencies import Touched
from pacgeo.workers.events import Emit, describe
from pacgeo.workers.faults import is_ours
from pacgeo.workers.stamps import stamp
from pacgeo.workers.worker import Reusable


@dataclass
class Verdict:
    """All that is known of one page after a check."""

    path: Path
    page: Page | None = None  # unless it was unreadable
    outputs: list[str] = field(default_factory=list)
    evaluations: dict[int, Evaluation] = field(default_factory=dict)  # by tie, in the page's order
    findings: list[Finding] = field(default_factory=list)
    allows_untied: bool = False
    # What its worker reported along the way:
    read: dict[str, Running] = field(default_factory=dict)  # the book's files, and by which block
    wrote: set[str] = field(default_factory=set)
    kept: set[str] = field(default_factory=set)  # the keys of the stored results that it used

    @property
    def broken(self) -> bool:
        return any(finding.kind == "broken" for finding in self.findings)

    @cached_property
    def displayed(self) -> list[bool]:
        """For each displayed formula, whether it is tied to a `Formula` or a `ForAll`."""
        tied = {tie for tie, each in self.evaluations.items() if isinstance(each.value, Tried)}
        displayed = []
        for passage, formula in self.page.formulas if self.page else ():
            is_empty = isinstance(formula, Expansion) and not formula.tex.strip()
            if passage.display and not is_empty:
                ties = [*passage.within, *(each.tie for each in ties_in(passage.text))]
                displayed.append(not tied.isdisjoint(ties))
        return displayed

    @property
    def source(self) -> Source:
        return self.page.source if self.page else start_of(self.path).source

    @classmethod
    def refusing(cls, path: Path, error: Unreadable) -> "Verdict":
        return cls(path, findings=[Finding(error.span, str(error), rule="unreadable")])


def check_file(
    path: Path, generated: Generated | None, settings: Settings, emit: Emit
) -> Verdict | Reusable:
    """A worker's job. It takes the process over, and `emit` tells how far it has come."""
    place_pages(settings.page_folders)
    in_a_kernel = is_notebook(path)  # which enters the book for itself
    if not in_a_kernel:
        open_client(settings.root, emit)
    try:
        source = read_generated(path, generated) if generated else read(path, settings.notebooks)
        verdict = check(source, settings, emit)
    except Unreadable as error:
        return Verdict.refusing(path, error)
    if verdict.page and not (verdict.page.has_code or in_a_kernel):
        return Reusable(verdict)
    process.leave()
    return verdict


def check(source: Source, settings: Settings, emit: Emit) -> Verdict:
    """Take a page that has been read through its other steps: scan, run and judge."""

    def depend_on(snippet: Path) -> None:
        emit(Touched(str(snippet), stamp(snippet)))

    try:
        if settings.snippets:
            source = settings.snippets.include(source, depend_on)
        source = lists.normalised(source)
        page = scan(source, settings.extensions, settings.macros, settings.language)
    except Unreadable as error:
        return Verdict.refusing(source.path, error)
    except Exception as error:
        if is_ours(error):
            raise
        message = f"Markdown fails on this page with {describe(error)}; mend it"
        return Verdict.refusing(source.path, Unreadable(start_of(source.path), message))
    for index, mark in settings.marks:
        if tie := page.ties.get(index):  # unless the page was edited meanwhile
            page.ties[index] = replace(tie, expression=mark + tie.code)
    page.in_a_book = any(map(source.path.is_relative_to, settings.page_folders))
    run = settings.run_notebook if is_notebook(source.path) else settings.run_markdown
    outcome = run(page, settings.root, emit, settings.suggest) if page.has_code else Outcome()
    return _judge(page, outcome, settings)


def _judge(page: Page, outcome: Outcome, settings: Settings) -> Verdict:
    path = page.source.path
    lenient = any(fnmatch.fnmatch(path.as_posix(), glob) for glob in settings.allow_untied)
    findings = []
    for name, rule in RULES.items():
        if lenient and name == "untied":
            continue
        for finding in rule(page, outcome):
            findings.append(replace(finding, rule=name, fix=_writable(finding.fix, settings)))
    evaluations = {}
    for index, tie in page.ties.items():
        if tie.exempt:
            evaluations[index] = Evaluation(tie, Exempt())
        elif index in outcome.evaluations:
            evaluations[index] = outcome.evaluations[index]
    ordered = sorted(dict.fromkeys(findings), key=lambda finding: finding.span.start)
    return Verdict(path, page, outcome.outputs, evaluations, ordered, lenient)


def _writable(fix: Fix | None, settings: Settings) -> Fix | None:
    """The fix, unless it is a suggestion that nobody asked for or has no one place to be written.

    Text from a URL has no such place, nor has text that is joined from several.
    """
    if fix is None or (fix.is_suggested and not settings.suggest):
        return None
    return fix if all(part.span.extent for part in fix.parts) else None
