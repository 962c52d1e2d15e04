r"""TeX cannot be set, as in `$\frac{a}$`, refers to no equation, or would show as it is typed."""

import re
from collections.abc import Iterator
from itertools import islice

from pacgeo.notation import marks
from pacgeo.notation.marks import FORMULA, OPAQUE
from pacgeo.page.findings import Finding
from pacgeo.page.passages import Passage
from pacgeo.page.scan import Page
from pacgeo.run.outcome import Outcome

MAX_REPORTED = 200  # on one page

_TIE = re.compile(f"[{marks.OPEN}][^{marks.MARKS}]*{marks.CLOSE}")
_RAW_TEX = re.compile(
    r"(?P<path>(?:\b[A-Za-z]:|[%.~]|[A-Za-z]{3})(?:\\[\w.-]++)++(?![{^]))"  # C:\\log, no TeX
    rf"|\$\$|\${FORMULA}\$|\$(?= [^$\n]{{0,80}}[_^][^$\n]{{0,80}} \$)"
    r"|\\(?:[dt]?frac|sqrt|times|cdot|approx|[lg]eq?|sum|ln|log|begin|text"
    r"|math[a-z]+|left|hat|alpha|beta|delta|(?:var)?epsilon|sigma|theta)(?![A-Za-z\\])"
)


def check(page: Page, outcome: Outcome) -> Iterator[Finding]:
    yield from islice(_invalid(page), MAX_REPORTED)
    raw = (each for passage in page.prose for each in _raw(passage, page))
    yield from islice(raw, MAX_REPORTED)


def _invalid(page: Page) -> Iterator[Finding]:
    for passage, error in page.typesetting.faults:
        # A tie that does not fit is the cause, and has a finding of its own.
        if all(each.tie in page.ties for each in marks.ties_in(passage.text)):
            span = page.locate(passage, error.offset, len(passage.text.rstrip()))
            yield Finding(span, str(error), quote=marks.unmarked(passage.text))


def _raw(passage: Passage, page: Page) -> Iterator[Finding]:
    if "$" not in passage.text and "\\" not in passage.text:
        return
    text = _TIE.sub(lambda tie: OPAQUE * len(tie[0]), passage.text)
    if raw := next((each for each in _RAW_TEX.finditer(text) if not each["path"]), None):
        yield Finding(
            page.locate(passage, *raw.span()),
            "this TeX would show as it is typed; put it between dollars, and see that every "
            "formula before it is closed",
            quote=raw[0].replace(FORMULA, ""),
        )
