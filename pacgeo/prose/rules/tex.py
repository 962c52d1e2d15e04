r"""TeX cannot be set, as in `$\frac{a}$`, refers to no equation, or would show as it is typed."""

import re
from collections.abc import Iterator
from itertools import islice

from pacgeo.notation import marks
from pacgeo.notation.marks import FORMULA, OPAQUE
from pacgeo.notation.typesetting import mathml
from pacgeo.notation.typesetting.macros import InvalidTex
from pacgeo.prose.findings import Finding
from pacgeo.prose.run.outcome import Outcome
from pacgeo.prose.scan.page import Page
from pacgeo.prose.scan.passages import Passage

MAX_REPORTED = 200  # on one page; each is placed by a search of the page

_RAW_TEX = re.compile(
    r"(?P<path>(?:\b[A-Za-z]:|[%.~]|[A-Za-z]{3})(?:\\[\w.-]++)++(?![{^]))"
    rf"|\$\$|\${FORMULA}\$|\$(?= [^$\n]{{0,80}}[_^][^$\n]{{0,80}} \$)"
    r"|\\(?:[dt]?frac|sqrt|times|cdot|approx|[lg]eq?|sum|ln|log|begin|text"
    r"|math[a-z]+|left|hat|alpha|beta|delta|(?:var)?epsilon|sigma|theta)(?![A-Za-z\\])"
)


def check(page: Page, outcome: Outcome) -> Iterator[Finding]:
    yield from islice(_invalid(page), MAX_REPORTED)
    raw = (each for passage in page.passages if not passage.tex for each in _raw(passage, page))
    yield from islice(raw, MAX_REPORTED)


def _invalid(page: Page) -> Iterator[Finding]:
    results = mathml.typeset((formula, passage.display) for passage, formula in page.formulas)
    for (passage, _), error in zip(page.formulas, results, strict=True):
        opened = map(marks.index_of, re.findall(f"[{marks.OPEN}]", passage.text))
        # A tie that does not fit is the cause, and has a finding of its own.
        if isinstance(error, InvalidTex) and all(index in page.ties for index in opened):
            span = page.rehearsal.place(passage, error.offset, len(passage.text))
            yield Finding(span, str(error), quote=marks.unmarked(passage.text))


def _raw(passage: Passage, page: Page) -> Iterator[Finding]:
    text = re.sub(f"[{marks.OPEN}][^{marks.MARKS}]*{marks.CLOSE}", OPAQUE, passage.rehearsed)
    if raw := next((each for each in _RAW_TEX.finditer(text) if not each["path"]), None):
        fragment = raw[0].replace(FORMULA, "")
        # Its neighbours tell it from its like, as far as Markdown cannot have changed them.
        cut = f"[{OPAQUE}{FORMULA}{marks.LINK_END}]"
        before = re.split(cut, text[max(0, raw.start() - 16) : raw.start()])[-1]
        after = re.split(cut, text[raw.end() : raw.end() + 16])[0]
        near = f"{_loosely(before)}(?={re.escape(fragment)}{_loosely(after)})"
        yield Finding(
            page.rehearsal.find(fragment, near),
            "this TeX would show as it is typed; put it between dollars, and see that every "
            "formula before it is closed",
            quote=fragment,
        )


def _loosely(text: str) -> str:
    gap = r"[\W_]{0,12}?"
    return gap + "".join(char + gap for char in re.findall(r"[^\W_]", text))
