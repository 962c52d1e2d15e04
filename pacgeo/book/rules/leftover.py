"""A last look: a raw tie, raw TeX, a placeholder or a block that never ran would be published.

The rules for one page see what the author wrote. This sees what blocks and plugins made of it.
"""

import re
from collections.abc import Callable, Iterator
from html import escape, unescape

from pacgeo.book import printers, weave
from pacgeo.book.book import Book
from pacgeo.book.chapter import Chapter
from pacgeo.book.maths import Unset
from pacgeo.notation import marks, markup
from pacgeo.page.findings import Finding
from pacgeo.page.source.spans import Source, Span

_UNSEEN = re.compile(f"{markup.COMMENT}|{markup.elements(*markup.FOREIGN)}")
_CONTENTS = re.compile(r'(?s)<div class="toc">.*?</div>')  # which repeats headings without markup
_CODE_OR_TAG = markup.tokenizer(code=markup.elements(*markup.CODE, "kbd", "samp"))
_ADDED = "which a block or a plugin added; write it in the page itself"
_UNRUN = f"a block would be published that never ran, {_ADDED}"
_IN_MARKUP = {
    r"""<a\b[^<>]*\bhref=["']?=[^"'<>]*""": f"a tie would be published unchecked, {_ADDED}",
    rf"{re.escape(weave.UNCHECKED)}|<code>(?:py|python) (?:[^\n<]* )?exec=[\"'&][^\n<]*\n": _UNRUN,
    rf"{weave.BLOCK}\d|[{marks.MARKS}]": "a plugin or an extension has moved a block or a tie "
    "where it cannot be published; turn it off for this page",
    r"""class=["']?arithmatex\b[^<>]*>[^<]*""": "this TeX was not set; a plugin or an extension "
    "has changed it, so turn that off for this page",
}
_IN_TEXT = {
    r"\]\(=[^()\n]*\)": f"a tie would show as it is typed, {_ADDED}",
    r"(?:```|~~~).*\bexec=.*": _UNRUN,
    r"(\$\$?)[^$\n]*\\[a-z]{2}[^$\n]*\1|\\\([^\n]{0,200}\\\)": "this TeX would show as it is "
    'typed; print it from a block without html="on", or write it in the page itself',
}
# Only a plugin or an extension sets these. A block's output may look like them, as an array does.
_TYPED = {
    r"\[-?@[A-Za-z][^\[\]\n]*\](?![(\[])": "this citation would be published as it is typed; "
    "list mkdocs-bibtex under `plugins:`, or write a footnote",
    r"\[\[(?![^\]\n]*,)[^\W\d][^\[\]\n]*\]\]": "this link would be published as it is typed; "
    "write [text](page.md)",
}


def check(chapter: Chapter, book: Book) -> Iterator[Finding]:
    yield from dict.fromkeys(each for unset in chapter.unset for each in _not_set(unset, chapter))
    escaped = _as_shown(chapter.verdict.source)
    yield from _leftovers(_CONTENTS.sub("", chapter.lean), chapter, escaped.__contains__)
    yield from _typed(chapter, escaped)


def _typed(chapter: Chapter, escaped: str) -> Iterator[Finding]:
    if not (page := chapter.verdict.page):
        return
    for pattern, message in _TYPED.items():
        for passage in page.prose:
            for match in re.finditer(pattern, passage.text):
                is_left = escape(match[0], quote=False) in chapter.lean
                if is_left and match[0] not in escaped:
                    yield Finding(page.locate(passage, *match.span()), message)


def in_frame(html: str, chapter: Chapter, book: Book) -> Iterator[Finding]:
    """The leftovers in what a theme puts around a page.

    Headings show there as bare text, and are judged on their own pages.
    """

    def is_meant(text: str) -> bool:
        titles = (section.title for each in book.chapters for section in each.outline.sections)
        return text in _as_shown(chapter.verdict.source) or any(text in title for title in titles)

    return _leftovers(html, chapter, is_meant)


def _not_set(formula: Unset, chapter: Chapter) -> list[Finding]:
    verdict = chapter.verdict
    message = f"in what a block prints: {formula.error}"
    if places := printers.of_formula(formula.tex, verdict):
        return [Finding(place, message) for place in places]
    # The author's own fails only here if it clashes with a printed one, or refers to nothing.
    own = []
    if page := verdict.page:
        for passage, _ in page.formulas:
            if passage.text.strip() == formula.tex:
                span = page.locate(passage, formula.error.offset, len(passage.text.rstrip()))
                own.append(Finding(span, str(formula.error)))
    return own or [Finding(printers.of_text(formula.tex, verdict), message)]


def _leftovers(html: str, chapter: Chapter, is_meant: Callable[[str], bool]) -> Iterator[Finding]:
    """The first leftover of each kind. `is_meant` tells text that is shown so on purpose."""
    seen = _UNSEEN.sub("", html)
    for pattern, message in _IN_MARKUP.items():
        if match := re.search(pattern, seen):
            yield _finding(match[0], message, chapter)
    text = unescape(_CODE_OR_TAG.sub("\n", seen))
    for pattern, message in _IN_TEXT.items():
        found = (match[0] for match in re.finditer(pattern, text))
        if raw := next((each for each in found if not is_meant(each)), None):
            yield _finding(raw, message, chapter)


def _finding(raw: str, message: str, chapter: Chapter) -> Finding:
    quote = marks.unmarked(re.split(r"""href=["']?|>""", raw)[-1]).strip()
    message = f"{quote[:60]}: {message}" if quote else message
    return Finding(_place(quote, chapter), message, quote=quote)


def _as_shown(source: Source) -> str:
    """The lines in which the author escaped something, on purpose, as they then read."""
    lines = re.findall(r"(?m)^.*(?:\\[\[\]()$\\`]|&#).*", source.text)
    return "\n".join(unescape(re.sub(r"\\([\[\]()$\\`])", r"\1", line)) for line in lines)


def _place(quote: str, chapter: Chapter) -> Span:
    """Where the author wrote `quote` or, failing that, the block that printed it."""
    if quote and (page := chapter.verdict.page):
        for passage in page.prose:
            if (at := passage.text.find(quote)) >= 0:
                return page.locate(passage, at, at + len(quote))
    return printers.of_raw_text(quote, chapter.verdict)
