"""Where spans of a page's source land in its HTML, learnt by rendering it again with pins in it.

No reader gets this rendering, so a pin that upsets Markdown costs a mark and changes nothing else.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import markdown
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.utils.meta import get_data

from pacgeo.book import weave
from pacgeo.book.chapter import Chapter
from pacgeo.check.verdict import Verdict
from pacgeo.notation import marks, markup
from pacgeo.page import dollars
from pacgeo.page.fences import RUNNABLE
from pacgeo.page.scan import Page
from pacgeo.page.source.spans import Edit, Span
from pacgeo.site import snippets

PIN = r"<!--pacgeo-(?P<side>start|end) (?P<number>[0-9]+)-->"

_MARK = re.compile(f"[{marks.MARKS}]")
# A pin cannot stay inside these, and moves out to stand around the whole.
_WHOLES = (
    markup.COMMENT,
    rf'<(span|div) class="{dollars.CLASS}".*?</\1>',  # a formula
    markup.elements("pre", *markup.FOREIGN),
    rf"<a\b[^<>]*[{marks.MARKS}].*?</a>",  # a link whose address has a pin in it
    rf"<[A-Za-z]{markup.ATTRIBUTES}>",  # any opening tag
)
_WHOLE_OR_MARK = re.compile("(?s)" + "|".join([*_WHOLES, _MARK.pattern]))


def rendered(chapter: Chapter, spans: Mapping[int, Span], config: MkDocsConfig) -> str:
    """The chapter's HTML, with a numbered `PIN` on each side of each span that a reader sees."""
    verdict = chapter.verdict
    if not verdict.page:
        return ""
    # A pin goes through Markdown as two private characters, as a tie does.
    edits = []
    starts, ends = {}, {}  # the comment that each such character is to become
    for (number, span), index in zip(spans.items(), _spare_marks(verdict.page), strict=False):
        if extent := _woven_extent(span, verdict.page):
            start, end = extent
            opening = marks.mark(index)  # a tie's own kind, so that $5 is still read as a price
            closing = chr(ord(marks.CLOSE) + 1 + index)  # unlike a tie's, it tells which pin ends
            edits += [Edit(start, start, opening), Edit(end, end, closing)]
            starts[opening] = f"<!--pacgeo-start {number}-->"
            ends[closing] = f"<!--pacgeo-end {number}-->"
    if not edits:
        return ""
    text, _ = get_data(snippets.shielded(weave.to_markdown(verdict, edits), config))
    html = weave.without_comments(_markdown(verdict, config).convert(text))
    head = chapter.address, "", chapter.language, chapter.meta
    return Chapter.of(*head, verdict, _as_comments(html, starts, ends), chapter.elsewhere).html


def _spare_marks(page: Page) -> Iterator[int]:
    """The indices that none of the page's ties has."""
    return (index for index in range(marks.MAX_TIES) if index not in page.ties)


def _woven_extent(span: Span, page: Page) -> marks.Extent | None:
    """Where a span's two pins can go, clear of what weaving replaces.

    A span that touches a block or the front matter gets none. A pin that would fall in a tie's
    brackets or expression moves to the edge of the tie's text.
    """
    start, end = span.start, span.end
    replaced = [page.front_matter.span, *(block.span for block in page.blocks)]
    if any(start < each.end and each.start < end for each in replaced):
        return None
    for tie in page.ties.values():
        if start == tie.span.start or tie.close <= start < tie.span.end:
            start = tie.span.start + 1
        if tie.close < end <= tie.span.end:
            end = tie.close
    return (start, end) if start < end else None


def _markdown(verdict: Verdict, config: MkDocsConfig) -> markdown.Markdown:
    """The book's Markdown, but for plugins' own extensions, which expect a build to be running."""

    def block(source: str, _language: str, _class: str, options: Any, md: Any, **_: Any) -> str:
        return weave.render_block(verdict, source, md, options)

    superfences = dict(config.mdx_configs["pymdownx.superfences"])
    superfences["custom_fences"] = [
        {**fence, "format": block} if fence["name"] in RUNNABLE else fence
        for fence in superfences["custom_fences"]
    ]
    return markdown.Markdown(
        extensions=[each for each in config.markdown_extensions if isinstance(each, str)],
        extension_configs={**config.mdx_configs, "pymdownx.superfences": superfences},
    )


def _as_comments(html: str, starts: Mapping[str, str], ends: Mapping[str, str]) -> str:
    """Turn our marks into comments, which the rest of weaving leaves alone."""

    def unpinned(mark: re.Match[str]) -> str:
        return "" if mark[0] in starts or mark[0] in ends else mark[0]

    def replacement(match: re.Match[str]) -> str:
        held = _MARK.findall(match[0])
        before = "".join(starts.get(each, "") for each in held)
        after = "".join(ends.get(each, "") for each in held)
        return before + _MARK.sub(unpinned, match[0]) + after

    return _WHOLE_OR_MARK.sub(replacement, html)
