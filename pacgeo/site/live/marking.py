"""Findings marked in the preview. A tie has its own element, and a numeral is woven as if tied.

Any other finding, such as one in broken markup, is only listed.
"""

import re
from collections import defaultdict
from collections.abc import Mapping

from pacgeo.book.chapter import Chapter
from pacgeo.check.verdict import Verdict
from pacgeo.notation import marks
from pacgeo.page.findings import Finding
from pacgeo.page.scan import Page
from pacgeo.page.source.spans import Edit, Span

_NUMERAL = re.compile(r"[-−+]?\d[\w.,:/%％]*")
_ELEMENT = re.compile(r'<(?:span|mrow) (?:data-mark="\d+"|data-tie="[^"]*" id="[^"]*")')


def insertions(verdict: Verdict) -> list[Edit]:
    """A tie's marks, on each side of each numeral that has a finding."""
    edits = []
    for span, index in _numerals(verdict).items():
        edits.append(Edit(span.start, span.start, marks.mark(index)))
        edits.append(Edit(span.end, span.end, marks.CLOSE))
    return edits


def marked(html: str, chapter: Chapter, findings: Mapping[int, Finding]) -> str:
    """A chapter's page with `data-findings="3"` on the text that finding 3 is about, and so on."""
    if not (page := chapter.verdict.page):
        return html
    numerals = _numerals(chapter.verdict)
    numbers: dict[str, list[str]] = defaultdict(list)  # by the attribute that tells the element
    for number, finding in findings.items():
        index = numerals.get(finding.span, _tie_around(finding.span, page))
        card = None if index is None else chapter.cards.get(index)
        numbers[f'id="{card.anchor}"' if card else f'data-mark="{index}"'].append(str(number))

    def with_findings(tag: re.Match[str]) -> str:
        own = numbers.get(tag[0].rpartition(" ")[2])
        return tag[0].replace(" ", f' data-findings="{" ".join(own)}" ', 1) if own else tag[0]

    return _ELEMENT.sub(with_findings, html)


def _numerals(verdict: Verdict) -> dict[Span, int]:
    """The numerals that have findings, each with an index that no tie has."""
    if not (page := verdict.page):
        return {}
    spans = (each.span for each in verdict.findings if each.kind != "broken")
    free = dict.fromkeys(span for span in spans if _may_be_marked(span, page))
    spare = (index for index in range(marks.MAX_TIES) if index not in page.ties)
    return dict(zip(free, spare, strict=False))


def _may_be_marked(span: Span, page: Page) -> bool:
    replaced = [page.front_matter.span, *(block.span for block in page.blocks)]
    if any(each.start <= span.start < each.end for each in replaced):
        return False
    is_in_a_links_name = any(span.text in name for name in page.dry_render.link_definitions)
    return bool(_NUMERAL.fullmatch(span.text)) and not is_in_a_links_name


def _tie_around(span: Span, page: Page) -> int | None:
    ties = page.ties.items()
    return next((index for index, tie in ties if tie.span.start <= span.start < tie.span.end), None)
