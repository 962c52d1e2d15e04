"""A citation such as `[@smith2020]` names no entry of the book's bibliography, and would vanish."""

import re
from collections.abc import Iterator
from dataclasses import replace

from mkdocs.config.defaults import MkDocsConfig

from pacgeo.check.verdict import Verdict
from pacgeo.notation import markup
from pacgeo.page.findings import Finding
from pacgeo.page.scan import Page
from pacgeo.site.patches import bibtex_keys

# mkdocs-bibtex reads the bare text, code and all. Comments are skipped: no reader sees them.
_BRACKETS = re.compile(rf"{markup.COMMENT}|(?P<brackets>\[[^\]\n]*@[^\]\n]*\])")


def judged(verdict: Verdict, config: MkDocsConfig) -> Verdict:
    """The verdict with a finding added for each unknown key, if the book uses mkdocs-bibtex."""
    if bibtex_keys.NAME not in config.plugins or not verdict.page:
        return verdict
    findings = [*verdict.findings, *_unknown(verdict.page, config)]
    return replace(verdict, findings=sorted(findings, key=lambda each: each.span.start))


def _unknown(page: Page, config: MkDocsConfig) -> Iterator[Finding]:
    # Weaving takes these out before mkdocs-bibtex reads the page.
    woven = [block.span for block in page.blocks] + [tie.span for tie in page.ties.values()]
    for match in _BRACKETS.finditer(page.source.text, page.front_matter.span.end):
        if not match["brackets"] or any(each.start <= match.start() < each.end for each in woven):
            continue
        for key in bibtex_keys.unknown_in(match[0], config):
            written = f"@{key}"
            span = page.source.span(match.start() + match[0].index(written), len(written))
            message = f"the bibliography has no entry {key}, and this citation would vanish"
            yield Finding(span, f"{message}; correct the key, or add it", rule="citation")
