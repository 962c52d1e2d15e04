"""A page reads a file that another writes. Pages run side by side, so it may get any version."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pacgeo.check.report import shown
from pacgeo.check.verdict import Verdict
from pacgeo.page.findings import Finding


def judge(verdicts: Sequence[Verdict]) -> list[Verdict]:
    writers: dict[str, list[Path]] = {}
    for verdict in verdicts:
        for file in verdict.wrote:
            writers.setdefault(file, []).append(verdict.path)
    return [_judged(verdict, writers) for verdict in verdicts] if writers else list(verdicts)


def _judged(verdict: Verdict, writers: dict[str, list[Path]]) -> Verdict:
    findings = []
    for file, block in verdict.read.items():
        if others := [path for path in writers.get(file, ()) if path != verdict.path]:
            message = (
                f"this reads {shown(Path(file))}, which {shown(others[0])} writes, and pages run "
                "in no order; put the computation in a module, under @experiment, and call it "
                "from both"
            )
            span = verdict.source.span(block.start, block.length)
            findings.append(Finding(span, message, rule="shared-file"))
    return replace(verdict, findings=findings + verdict.findings) if findings else verdict
